package octa.table;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.io.IOException;
import octa.format.FormatException;
import octa.format.Formats;
import octa.storage.model.StorageException;

/**
 * A file or folder that was not read, and why. Unless it is {@code harmless}, the answer is incomplete.
 *
 * @param file relative to the folder that was given
 */
@RegisterForReflection
public record Skipped(String file, String code, String reason, boolean harmless) {
    public static Skipped of(String file, IOException failure) {
        if (failure instanceof FormatException format) {
            return new Skipped(file, format.code().id(), format.reason(), false);
        }
        StorageException storage = StorageException.of(failure);
        return new Skipped(file, storage.code().id(), storage.reason(), false);
    }

    /** A file that no reader takes. It spoils the answer only if its name is that of a table. */
    public static Skipped withoutReader(String file, Formats formats) {
        boolean table = formats.showsTable(file.substring(file.lastIndexOf('/') + 1));
        return new Skipped(file, table ? "unread-table" : "no-reader", "no reader for this extension", !table);
    }

    public Skipped withReason(String other) {
        return new Skipped(file, code, other, harmless);
    }
}
