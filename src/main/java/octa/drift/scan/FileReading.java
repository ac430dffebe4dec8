package octa.drift.scan;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import octa.error.OctaException;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.Formats;
import octa.format.SchemaReader;
import octa.format.TextSettings;
import octa.run.Run;
import octa.storage.io.RangeFile;
import octa.table.Skipped;
import org.jspecify.annotations.Nullable;

/** Reads one file's columns, and turns each way of failing into a reason. Many threads share one. */
public final class FileReading {
    public sealed interface Outcome {}

    public record Read(SchemaReader reader, FileSchema schema) implements Outcome {}

    public record Failed(Skipped skipped) implements Outcome {}

    /** Equal schemas may differ in their field ids. */
    private record Key(FileSchema schema, List<Integer> fieldIds) {}

    private final Formats formats;
    private final TextSettings text;
    private final Run run;

    /** Equal schemas share one object, so memory follows the variants and not the files. */
    private final Map<Key, FileSchema> stored = new ConcurrentHashMap<>();

    private volatile @Nullable FileSchema last;

    public FileReading(Formats formats, TextSettings text, Run run) {
        this.formats = formats;
        this.text = text;
        this.run = run;
    }

    public Outcome read(String path, RangeFile file) {
        try {
            Formats.Choice format = formats.choose(file);
            if (format == null) {
                return new Failed(Skipped.withoutReader(path, formats));
            }
            if (file.size() == 0) {
                throw new FormatException(FormatException.Code.EMPTY, "the file is empty");
            }
            return read(file, format);
        } catch (IOException e) {
            return new Failed(Skipped.of(path, e));
        }
    }

    private Read read(RangeFile file, Formats.Choice format) throws IOException {
        SchemaReader reader = format.reader();
        try {
            return new Read(reader, shared(reader.read(file, text.forExtension(format.extension()), run)));
        } catch (OctaException e) {
            // A cancellation, or a server that has gone away: it ends the whole scan.
            throw e;
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        } catch (OutOfMemoryError e) {
            throw new FormatException(FormatException.Code.TOO_LARGE, "reading it takes more memory than octa has", e);
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
            run.checkCancelled();
            throw new FormatException(
                    FormatException.Code.READER_FAILED,
                    "the " + reader.name() + " reader failed on it; the file is damaged, or this is a bug in octa",
                    e);
        }
    }

    @SuppressWarnings(
            "ReferenceEquality") // A reader that knows these bytes returns the same object: no need to hash it.
    private FileSchema shared(FileSchema found) {
        if (found instanceof FileSchema.Inferred) {
            return found;
        }
        FileSchema known = last;
        if (known == null || known.schema() != found.schema() || !known.equals(found)) {
            known = Objects.requireNonNullElse(
                    stored.putIfAbsent(new Key(found, found.schema().fieldIds()), found), found);
            last = known;
        }
        return known;
    }
}
