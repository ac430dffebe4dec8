package octa.data.part;

import java.util.List;
import java.util.Optional;
import octa.data.model.SkippedPart;
import octa.storage.Folder;
import octa.storage.filter.Filter;
import octa.table.Table;
import octa.table.TableFile;

/** A table that is files: one, a plain folder of them, or the live ones of a table with a log. */
public record FileTable(Folder folder, Table table, PartOpener opener, Filter filter, CommonFiles common)
        implements TableSide {
    public FileTable(Folder folder, Table table, PartOpener opener, Filter filter) {
        this(folder, table, opener, filter, CommonFiles.NONE);
    }

    public FileTable with(CommonFiles shared) {
        return new FileTable(folder, table, opener, filter, shared);
    }

    @Override
    public long count() {
        return table.files().size();
    }

    @Override
    public long size() {
        return table.files().stream()
                .mapToLong(file -> Math.max(file.entry().size(), 0))
                .sum();
    }

    @Override
    public Opened open(Opening opening) {
        Table.Log log = table.log();
        table.unread().forEach(unread -> opening.omissions().add(new SkippedPart(opening.side(), unread)));
        if (log != null && log.liveFiles() > 0 && table.files().isEmpty() && table.isWhole()) {
            opening.omissions().noFiles(opening.side(), filter);
        }
        List<TableFile> wanted = table.files().stream()
                .filter(file -> opening.partitions().test(file.partition()))
                .toList();
        List<Part> parts = opening
                .tasks()
                .map(
                        wanted,
                        file -> common.unread(opening.side(), file)
                                .or(() -> opener.open(folder, file, log != null, opening)))
                .stream()
                .flatMap(Optional::stream)
                .toList();
        return new Opened(
                parts,
                log == null ? null : PartColumn.stored(log.schema()),
                log == null ? null : Long.valueOf(log.version()),
                log == null ? null : log.snapshot(),
                table.files().size() - wanted.size());
    }
}
