package octa.database;

import java.io.IOException;
import octa.error.Printable;

/** Why a table could not be read. The connection still serves the others. */
public final class TableFailure extends IOException {
    private static final long serialVersionUID = 1L;

    public static final String DENIED = "permission-denied";
    public static final String OTHER = "query-failed";

    private final String code;
    private final String reason;

    public TableFailure(String code, String reason) {
        super(reason);
        this.code = code;
        this.reason = Printable.of(reason.strip().replaceAll("\\s*\\R\\s*", " "));
    }

    /** The stable code of a skipped part. */
    public String code() {
        return code;
    }

    public String reason() {
        return reason;
    }
}
