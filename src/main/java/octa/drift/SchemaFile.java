package octa.drift;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import octa.error.OctaException;
import octa.format.FormatException;
import octa.run.Run;
import octa.schema.Schema;
import octa.storage.Storage;
import octa.storage.local.LocalFailures;
import org.jspecify.annotations.Nullable;

/** Where {@code --save-schema} writes. It holds nothing yet, or a saved schema, and never half of one. */
public final class SchemaFile {
    private final Storage.Admitted target;
    private final Path path;
    private final Run run;

    /** Checks the target at once, so that a wrong name does not cost a whole scan. */
    public SchemaFile(Storage.Admitted target, Run run) {
        this.target = target;
        this.run = run;
        this.path = target.localPath().orElseThrow(() -> failure("a schema is saved to a local file only", null));
        checkReplaceable();
    }

    public void write(Schema schema) {
        checkReplaceable();
        try {
            // Through a link, the file is replaced and the link stays.
            Path real = Files.exists(path) ? path.toRealPath() : path;
            Path draft = real.resolveSibling("._octa-" + UUID.randomUUID() + ".tmp");
            try {
                Files.write(
                        draft,
                        SavedSchema.text(schema).getBytes(UTF_8),
                        StandardOpenOption.CREATE_NEW,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.SYNC);
                Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw failure(LocalFailures.of(e).reason(), e);
        }
    }

    private void checkReplaceable() {
        if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            if (path.getParent() == null || !Files.isDirectory(path.getParent())) {
                throw failure("its folder does not exist", null);
            }
            return;
        }
        try {
            if (!Files.isRegularFile(path)
                    || SavedSchema.read(target.open(run).asFile()).isEmpty()) {
                throw failure("it exists and is not a saved schema; choose another name", null);
            }
        } catch (FormatException e) {
            throw failure(e.reason() + "; remove the file, or choose another name", e);
        } catch (IOException e) {
            throw failure(LocalFailures.of(e).reason(), e);
        }
    }

    private OctaException failure(String why, @Nullable Exception cause) {
        return new OctaException("cannot save the schema to " + target.location() + ": " + why, cause);
    }
}
