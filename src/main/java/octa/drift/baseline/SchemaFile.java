package octa.drift.baseline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import octa.error.OctaException;
import octa.format.FormatException;
import octa.run.Run;
import octa.schema.Schema;
import octa.storage.Storage;
import octa.storage.io.AtomicFile;
import octa.storage.io.LocalFailures;
import org.jspecify.annotations.Nullable;

/** The file that {@code --save-schema} writes. Only a saved schema is ever replaced, and the write is atomic. */
public final class SchemaFile {
    private final Storage.Admitted target;
    private final Path path;
    private final Run run;
    private final SavedSchemas schemas;

    /** Checks the target at once, so that a wrong name does not cost a whole scan. */
    public SchemaFile(Storage.Admitted target, SavedSchemas schemas, Run run) {
        this.schemas = schemas;
        this.target = target;
        this.run = run;
        this.path = target.localPath().orElseThrow(() -> failure("a schema is saved to a local file only", null));
        try {
            draft().close();
        } catch (IOException e) {
            throw failure(LocalFailures.of(e).reason(), e);
        }
    }

    public void write(Schema schema) {
        try (AtomicFile file = draft()) {
            file.open().write(schemas.bytes(schema));
            file.commit();
        } catch (IOException e) {
            throw failure(LocalFailures.of(e).reason(), e);
        }
    }

    /** If the path is a link, its target is replaced and the link stays. */
    private AtomicFile draft() throws IOException {
        if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            return AtomicFile.at(path);
        }
        try {
            if (!Files.isRegularFile(path)
                    || schemas.read(target.open(run).asFile()).isEmpty()) {
                throw failure("it exists and is not a saved schema; choose another name", null);
            }
        } catch (FormatException e) {
            throw failure(e.reason() + "; remove the file, or choose another name", e);
        }
        return AtomicFile.at(path.toRealPath());
    }

    private OctaException failure(String why, @Nullable Exception cause) {
        return new OctaException("cannot save the schema to " + target.location() + ": " + why, cause);
    }
}
