package octa.data.part;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import octa.data.cell.SeededHash;
import octa.data.model.Role;
import octa.data.model.SkippedPart;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.Formats;
import octa.format.ReadOptions;
import octa.format.RowReader;
import octa.format.TextSettings;
import octa.storage.Folder;
import octa.storage.io.HeldFile;
import octa.storage.io.RangeFile;
import octa.table.Skipped;
import octa.table.TableFile;

/** Chooses the reader of each file of a request, and reads its columns. */
public final class PartOpener {
    private static final long MAX_HELD = 64 << 20;

    private final Formats formats;
    private final TextSettings text;
    private final SeededHash hash;
    private final AtomicLong room =
            new AtomicLong(Math.min(MAX_HELD, Runtime.getRuntime().maxMemory() / 16));

    /** The files of a table mostly have the same columns, and share one list of them. */
    private final Map<List<PartColumn>, List<PartColumn>> layouts = new ConcurrentHashMap<>();

    public PartOpener(Formats formats, TextSettings text, SeededHash hash) {
        this.formats = formats;
        this.text = text;
        this.hash = hash;
    }

    public Formats formats() {
        return formats;
    }

    /** Empty for a file that is skipped, which the omissions then know of. */
    Optional<FilePart> open(Folder folder, TableFile file, boolean logged, TableSide.Opening opening) {
        String path = file.entry().path().toString();
        Role side = opening.side();
        if (!logged && formats.isNotData(file.entry().path().name())) {
            opening.omissions()
                    .add(new SkippedPart(side, path, "no-reader", "its name shows that it is not a table", true));
            return Optional.empty();
        }
        Omissions.Read<Optional<FilePart>> read = () -> {
            RangeFile bytes = held(folder, file.open());
            Formats.Choice format = formats.choose(bytes);
            if (format == null) {
                withoutReader(path, bytes, opening);
                return Optional.empty();
            }
            if (!(format.reader() instanceof RowReader whole)) {
                throw new FormatException(
                        FormatException.Code.UNSUPPORTED,
                        "not supported: the rows of " + format.reader().name() + " files");
            }
            if (bytes.size() == 0 && !whole.mayBeEmpty(format.extension())) {
                throw new FormatException(FormatException.Code.EMPTY, "the file is empty");
            }
            RowReader reader = opening.bySample() ? whole.bySample() : whole;
            ReadOptions options = text.forExtension(format.extension());
            FileSchema schema = reader.rowSchema(bytes, options, opening.run());
            List<PartColumn> columns = layouts.computeIfAbsent(FilePart.columnsOf(file, schema, logged), own -> own);
            return Optional.of(new FilePart(side, folder, file, bytes, reader, options, schema, columns));
        };
        return opening.omissions().attempt(side, path, read).flatMap(Function.identity());
    }

    private RangeFile held(Folder folder, RangeFile file) throws IOException {
        boolean small = folder.hasLatency() && file.size() > 0 && file.size() <= HeldFile.MAX_BYTES;
        return small && room.addAndGet(-file.size()) >= 0 ? HeldFile.of(file) : file;
    }

    private void withoutReader(String path, RangeFile bytes, TableSide.Opening opening) throws IOException {
        Skipped unread = Skipped.withoutReader(path, formats);
        if (!unread.harmless()) {
            opening.omissions().add(new SkippedPart(opening.side(), unread));
        } else if (bytes.size() > 0) {
            String reason =
                    "no reader for this extension, and the other side has no such file; use --read-as (read_as) or --exclude (exclude)";
            String folders = path.substring(0, path.lastIndexOf('/') + 1);
            opening.omissions()
                    .unlessAlike(
                            new SkippedPart(opening.side(), path, "no-reader", reason, false),
                            folders + IdenticalParts.hash(bytes, 0, hash, opening.run()));
        }
    }
}
