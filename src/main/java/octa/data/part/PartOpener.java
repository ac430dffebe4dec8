package octa.data.part;

import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;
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
import octa.table.Skipped;
import octa.table.TableFile;

/** Chooses the reader of each file of a table, and reads its columns. */
public final class PartOpener {
    private final Formats formats;
    private final TextSettings text;

    public PartOpener(Formats formats, TextSettings text) {
        this.formats = formats;
        this.text = text;
    }

    public Formats formats() {
        return formats;
    }

    /** Empty for a file that is skipped, which {@code omissions} then knows of. */
    public Optional<Part> open(
            Role side, Folder folder, TableFile file, boolean logged, Omissions omissions, SeededHash hash, Run run) {
        String path = file.entry().path().toString();
        if (!logged && formats.isNotData(file.entry().path().name())) {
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
        Skipped unread = Skipped.withoutReader(path, formats);
        if (!unread.harmless()) {
            omissions.add(new SkippedPart(side, unread));
        } else if (bytes.size() > 0) {
            String reason =
                    "no reader for this extension, and the other side has no such file; use --read-as (read_as) or --exclude (exclude)";
            String folders = path.substring(0, path.lastIndexOf('/') + 1);
            omissions.unlessAlike(
                    new SkippedPart(side, path, "no-reader", reason, false), folders + hash.of(bytes, 0, run));
        }
    }
}
