package octa.table.delta;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.regex.Pattern;
import octa.table.log.TableFolder;
import octa.table.log.TableSource;
import octa.table.log.TableState;

/** A folder whose {@code _delta_log} holds a commit or a checkpoint. */
@Singleton
public final class DeltaSource implements TableSource {
    static final String LOG = "_delta_log";
    static final int VERSION_DIGITS = 20;
    static final Pattern COMMIT = Pattern.compile("[0-9]{20}\\.json");
    static final Pattern CHECKPOINT = Pattern.compile("[0-9]{20}\\.checkpoint\\.(.+\\.)?(parquet|json)");

    @Override
    public String format() {
        return "delta";
    }

    @Override
    public String logFolder() {
        return LOG;
    }

    @Override
    public boolean recognises(String fileName) {
        return COMMIT.matcher(fileName).matches()
                || CHECKPOINT.matcher(fileName).matches();
    }

    @Override
    public boolean hasVersions() {
        return true;
    }

    @Override
    public TableState read(TableFolder root) throws IOException {
        return new DeltaLog(root).read();
    }
}
