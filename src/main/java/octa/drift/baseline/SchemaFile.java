package octa.drift.baseline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import octa.drift.model.Baseline;
import octa.error.OctaException;
import octa.format.FormatException;
import octa.run.Run;
import octa.storage.Storage;
import octa.storage.io.AtomicFile;
import octa.storage.io.LocalFailures;
import org.jspecify.annotations.Nullable;

/** The file that {@code --save-schema} or {@code --accept} writes. Only a saved schema is ever replaced, and the write is atomic. */
public final class SchemaFile {
    private final Storage.Admitted target;
    private final Path path;
    private final String remedy;
    private final Run run;
    private final SavedSchemas schemas;

    /** Checks the target at once, so that a wrong name does not cost a whole scan. */
    private SchemaFile(Storage.Admitted target, String remedy, SavedSchemas schemas, Run run) {
        this.remedy = remedy;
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

    public static SchemaFile toSave(Storage.Admitted target, SavedSchemas schemas, Run run) {
        return new SchemaFile(target, "choose another name", schemas, run);
    }

    public static SchemaFile toAccept(Storage.Admitted baseline, SavedSchemas schemas, Run run) {
        return new SchemaFile(baseline, "--accept never changes a data file, so use --save-schema first", schemas, run);
    }

    /** With {@code keepNotes}, the keys that octa does not know stay in the file that is replaced. */
    public void write(Baseline baseline, boolean keepNotes) {
        try (AtomicFile file = draft()) {
            SavedSchema before = keepNotes && Files.exists(path)
                    ? schemas.read(target.open(run).asFile()).orElse(SavedSchema.EMPTY)
                    : SavedSchema.EMPTY;
            file.open().write(schemas.bytes(before.holding(baseline)));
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
                throw failure("it exists and is not a saved schema; " + remedy, null);
            }
        } catch (FormatException e) {
            throw failure(e.reason() + "; mend or remove the file", e);
        }
        return AtomicFile.at(path.toRealPath());
    }

    private OctaException failure(String why, @Nullable Exception cause) {
        return new OctaException("cannot save the schema to " + target.location() + ": " + why, cause);
    }
}
