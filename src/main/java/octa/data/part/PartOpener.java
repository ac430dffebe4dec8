package octa.data.part;

import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.data.model.Role;
import octa.data.model.SkippedPart;
import octa.format.FormatException;
import octa.format.Formats;
import octa.format.ReadOptions;
import octa.format.RowReader;
import octa.format.TextSettings;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.io.RangeFile;
import octa.table.TableFile;

/** Chooses the reader of each file of a table, and reads its columns. */
public final class PartOpener {
    /** Never a table, even with {@code --read-as}. SQLite's reader looks for its logs itself. */
    private static final Pattern NOTES = Pattern.compile(
            "(?is)(readme|license|licence|\\.git\\w+|\\.keep)(\\.txt)?|.*\\.(md|(sqlite3?|db)-(wal|shm))");

    /** Other notes, checksums, pictures and programs. A file of any other unknown kind may hold rows. */
    private static final Pattern COMPANIONS = Pattern.compile(
            "(?is)(notice|notes?|changelog)\\.txt|notice|changelog|manifest"
                    + "|.*\\.(rst|pdf|png|jpe?g|svg|html|py|ipynb|sh|sql|ya?ml|toml|ini|log|lock|done|ok|md5|sha\\d+|sig|asc|avsc)");

    /** The last one, a compression after it, and the codec that Spark names before it. */
    private static final Pattern EXTENSIONS = Pattern.compile(
            "(?is)(.*?[^/])(\\.(snappy|gz|gzip|zstd|lz4|lz4raw|br|zlib|deflate))?\\.[a-z][a-z0-9]*(\\.(gz|zst|bz2|xz|zip))?");

    private final Formats formats;
    private final TextSettings text;

    public PartOpener(Formats formats, TextSettings text) {
        this.formats = formats;
        this.text = text;
    }

    /** Whether the name alone shows that a file holds no rows. */
    public boolean isNotData(String name) {
        return NOTES.matcher(name).matches()
                || (COMPANIONS.matcher(name).matches() && formats.byName(name) == null && !formats.showsTable(name));
    }

    /** Takes off the extensions that name a format or a compression, and leaves other dots: {@code v1.2.csv.gz} gives {@code v1.2}. */
    public String withoutExtensions(String path) {
        Matcher extensions = EXTENSIONS.matcher(path);
        return extensions.matches() ? extensions.group(1) : path;
    }

    /** Empty for a file that is skipped, which {@code omissions} then knows of. */
    public Optional<Part> open(
            Role side, Folder folder, TableFile file, boolean logged, Omissions omissions, SeededHash hash, Run run) {
        String path = file.entry().path().toString();
        if (!logged && isNotData(file.entry().path().name())) {
            omissions.add(new SkippedPart(side, path, "no-reader", "its name shows that it is not a table", true));
            return Optional.empty();
        }
        Omissions.Read<Optional<Part>> read = () -> {
            RangeFile bytes = file.open();
            Formats.Choice format = formats.choose(bytes);
            if (format == null) {
                withoutReader(side, path, bytes, omissions, hash, run);
                return Optional.empty();
            }
            if (!(format.reader() instanceof RowReader reader)) {
                throw new FormatException(
                        FormatException.Code.UNSUPPORTED,
                        "not supported: the rows of " + format.reader().name() + " files");
            }
            if (bytes.size() == 0) {
                throw new FormatException(FormatException.Code.EMPTY, "the file is empty");
            }
            ReadOptions options = text.forExtension(format.extension());
            return Optional.of(
                    new Part(side, folder, file, reader, options, reader.rowSchema(bytes, options, run), logged));
        };
        return omissions.attempt(side, path, read).flatMap(Function.identity());
    }

    private void withoutReader(Role side, String path, RangeFile bytes, Omissions omissions, SeededHash hash, Run run)
            throws IOException {
        if (formats.showsTable(bytes.name())) {
            omissions.fail(side, path, "unread-table", "no reader for this extension");
        } else if (bytes.size() > 0) {
            String reason =
                    "no reader for this extension, and the other side has no such file; use --read-as (read_as) or --exclude (exclude)";
            String folders = path.substring(0, path.lastIndexOf('/') + 1);
            omissions.unlessAlike(
                    new SkippedPart(side, path, "no-reader", reason, false), folders + hash.of(bytes, 0, run));
        }
    }
}
