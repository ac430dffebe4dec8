package octa.data.part;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import octa.data.model.Role;
import octa.error.OctaException;
import octa.format.BatchConsumer;
import octa.format.FileSchema;
import octa.format.Loading;
import octa.format.ReadOptions;
import octa.format.RowReader;
import octa.format.Value;
import octa.run.Run;
import octa.schema.Column;
import octa.schema.Types;
import octa.storage.Folder;
import octa.storage.io.RangeFile;
import octa.table.TableFile;

/** One file of one side, with its reader and its columns. */
public record FilePart(
        Role side,
        Folder folder,
        TableFile file,
        RangeFile bytes,
        RowReader reader,
        ReadOptions options,
        FileSchema schema,
        List<PartColumn> columns)
        implements Part {
    /** The columns that a file's first rows gave were not those of all its rows. The table must be opened again. */
    public static final class Misled extends OctaException {
        private static final long serialVersionUID = 1L;

        Misled(String file) {
            super(file + ": it changed while it was read");
        }
    }

    static List<FilePart> among(List<Part> parts) {
        return parts.stream()
                .filter(FilePart.class::isInstance)
                .map(FilePart.class::cast)
                .toList();
    }

    /** The columns of a file's rows, with those that its folders or its table's log give it. */
    static List<PartColumn> columnsOf(TableFile file, FileSchema schema, boolean logged) {
        List<Column> all = file.rowColumns(schema.schema()).columns();
        PartColumn.Writing own = switch (schema) {
            case FileSchema.Stored _ -> PartColumn.Writing.STORED;
            case FileSchema.Inferred text ->
                switch (text.loading()) {
                    case Loading.Json _ -> PartColumn.Writing.JSON;
                    case Loading.Delimited csv when csv.delimiter() == ';' -> PartColumn.Writing.SEMICOLON_CELLS;
                    case Loading.Delimited _, Loading.Sheet _ -> PartColumn.Writing.CELLS;
                };
        };
        Map<String, FileSchema.Note> notes =
                schema instanceof FileSchema.Stored stored && !logged ? stored.notes() : Map.of();
        List<PartColumn> columns = new ArrayList<>(all.size());
        for (Column column : all) {
            boolean inFile =
                    logged || columns.size() < schema.schema().columns().size();
            columns.add(new PartColumn(
                    column.name(),
                    Types.decoded(column.type()),
                    inFile ? own : PartColumn.Writing.FOLDER,
                    notes.get(column.name())));
        }
        return columns;
    }

    @Override
    public String name() {
        return file.entry().path().toString();
    }

    @Override
    public long size() {
        return Math.max(file.entry().size(), 0);
    }

    @Override
    public String rowUnit() {
        return reader.rowUnit();
    }

    @Override
    public Map<String, Value> partition() {
        return file.partition();
    }

    @Override
    public List<Piece> pieces(int most) {
        return (most > 1 ? reader.shares(most) : List.of(reader))
                .stream()
                        .<Piece>map(share -> (batches, run) -> read(share, batches, run))
                        .toList();
    }

    private void read(RowReader share, BatchConsumer batches, Run run) throws IOException {
        try {
            share.readBatches(bytes, schema, options, file.rows(schema.schema(), batches), run);
        } catch (RowReader.SampleMisled _) {
            throw new Misled(name());
        }
        folder.verifyUnchanged(file.entry());
    }
}
