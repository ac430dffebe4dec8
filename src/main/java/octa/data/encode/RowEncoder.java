package octa.data.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import octa.data.cell.CellColumn;
import octa.data.cell.CellKind;
import octa.data.cell.CellValue;
import octa.data.cell.ValueText;
import octa.data.column.ColumnPlan;
import octa.data.column.PlanColumn;
import octa.data.column.SideFacts;
import octa.data.model.Role;
import octa.data.part.Part;
import octa.data.part.PartColumn;
import octa.format.Batch;
import octa.format.ColumnVector;
import octa.format.Value;
import octa.format.Value.Origin;
import octa.schema.ColumnKey;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import org.jspecify.annotations.Nullable;

/** Makes the canonical cells of one part's batches, on one thread. A column that the part lacks is null. */
public final class RowEncoder {
    private static final ColumnVector ABSENT = ColumnVector.constant(Value.NULL);
    private static final int QUARTER_HOUR = 900;
    private static final int FARTHEST_ZONE = 18 * 3600;

    /** A column that the part stores although its folder names it too. */
    private record FolderColumn(int place, ColumnEncoder encoder, CellValue value, String folder) {}

    private record RowTest(PlanColumn column, CellCondition condition) {}

    private final Encoding encoding;
    private final Part part;
    private final SideFacts facts;
    private final Map<ColumnKey, Integer> places;
    private final @Nullable ColumnEncoder[] encoders;
    private final int[] placeOfNode;
    private final List<FolderColumn> folderColumns = new ArrayList<>();
    private final List<RowTest> tests = new ArrayList<>();
    private final CellColumn scratch;
    private final CellValue cell = new CellValue();

    public RowEncoder(Encoding encoding, Part part) {
        ColumnPlan plan = encoding.plan();
        this.encoding = encoding;
        this.part = part;
        this.facts = new SideFacts(plan);
        this.places = plan.places(part.side(), part.columns());
        this.encoders = new ColumnEncoder[plan.nodes().size()];
        this.placeOfNode = new int[encoders.length];
        this.scratch = new CellColumn(encoding.hash());
        // Both sides must take the condition's value alike.
        plan.filters()
                .forEach((condition, column) -> tests.add(new RowTest(
                        column,
                        new CellCondition(
                                condition,
                                constant(column, Role.OLD, new Value.Written(condition.value(), Origin.FOLDER))))));
        Map<String, Value> partition = part.partition();
        for (PlanColumn column : partition.isEmpty() ? List.<PlanColumn>of() : plan.compared()) {
            PartColumn own = own(column);
            Value named = own == null || own.writing() == PartColumn.Writing.FOLDER ? null : partition.get(own.name());
            if (own != null && (named instanceof Value.Written || named instanceof Value.Null)) {
                folderColumns.add(new FolderColumn(
                        Objects.requireNonNull(places.get(column.key())),
                        encoder(column, part.side(), new SideFacts(plan)),
                        constant(column, part.side(), named),
                        own.name() + "=" + ValueText.of(named, own.type())));
            }
        }
    }

    /** What the batches have shown so far. */
    public SideFacts facts() {
        return facts;
    }

    /** Every row of a batch, as it is compared. Call this or {@link #admit} first, once for each batch. */
    public Batch observe(Batch read) {
        facts.noteQuoting(read);
        Batch batch = read;
        for (FolderColumn column : folderColumns) {
            batch = markStrays(batch, column);
        }
        return batch;
    }

    /** Those of its rows that meet the conditions. */
    public Batch admit(Batch read) {
        Batch batch = observe(read);
        boolean[] failed = new boolean[tests.isEmpty() ? 0 : batch.size()];
        for (RowTest test : tests) {
            encoder(test.column).encodeValues(vector(batch, test.column), batch.size(), scratch);
            for (int row = 0; row < failed.length; row++) {
                failed[row] |= !test.condition.holds(scratch.get(row, cell));
            }
        }
        return tests.isEmpty() ? batch : batch.select(batch.rowsWhere(row -> !failed[row]));
    }

    public void encode(Batch batch, PlanColumn column, CellColumn out) {
        encoder(column).encode(vector(batch, column), batch.size(), out);
    }

    /** A cell as its file has it, in UTF-8. Null if it is null, or if its canonical form and its type show as much. */
    public byte @Nullable [] shown(Batch batch, PlanColumn column, int row, CellColumn encoded) {
        ColumnEncoder encoder = encoder(column);
        ColumnVector vector = vector(batch, column);
        if (encoder.showsItself(vector, row, encoded.kind(row))) {
            return null;
        }
        if (vector instanceof ColumnVector.Texts texts && encoded.kind(row) != CellKind.NULL) {
            return Arrays.copyOfRange(texts.bytes(), texts.starts()[row], texts.ends()[row]);
        }
        Value value = vector.value(row);
        String text = encoded.kind(row) == CellKind.NULL && vector instanceof ColumnVector.Texts
                ? null
                : ValueText.of(value, encoder.type);
        return text == null ? null : text.getBytes(UTF_8);
    }

    /** A cell for a message, with words for what would otherwise be invisible. */
    public String text(Batch batch, PlanColumn column, int row) {
        DataType type = encoder(column).type;
        ColumnVector vector = vector(batch, column);
        String text = ValueText.of(vector.value(row), type);
        if (text == null) {
            return vector instanceof ColumnVector.Texts texts && texts.starts()[row] == texts.ends()[row]
                    ? "an empty cell"
                    : "null";
        }
        return text.isEmpty() ? "\"\"" : text;
    }

    /** Whether {@link #shown} is null for every row of the batch. */
    public boolean showsItself(Batch batch, PlanColumn column) {
        ColumnEncoder encoder = encoder(column);
        ColumnVector vector = vector(batch, column);
        ColumnVector values = vector instanceof ColumnVector.Indexed indexed ? indexed.dictionary() : vector;
        return !(values instanceof ColumnVector.Texts || values instanceof ColumnVector.Values)
                && encoder.showsItself(vector, 0, CellKind.NULL)
                && encoder.showsItself(vector, 0, CellKind.TIMESTAMP);
    }

    /** The type that the part gives a column. */
    private DataType type(PlanColumn column) {
        PartColumn own = own(column);
        return own == null ? Simple.NULL : own.type();
    }

    /** Engines read the folder's value, and other readers the stored one. A row on which they disagree shows both. */
    private Batch markStrays(Batch batch, FolderColumn column) {
        ColumnVector stored = batch.columns().get(column.place);
        column.encoder.encodeValues(stored, batch.size(), scratch);
        int[] strays = batch.rowsWhere(row -> !agrees(scratch.get(row, cell), column));
        if (strays.length == 0) {
            return batch;
        }
        var values = new Value[batch.size()];
        Arrays.setAll(values, stored::value);
        for (int row : strays) {
            values[row] =
                    new Value.Text(ValueText.of(values[row], column.encoder.type) + " in the folder " + column.folder);
        }
        List<ColumnVector> columns = new ArrayList<>(batch.columns());
        columns.set(column.place, new ColumnVector.Values(values));
        return batch.with(columns);
    }

    /** Hive's folder for null also takes the empty string, and Spark names an instant's folder in its session's zone. */
    private static boolean agrees(CellValue stored, FolderColumn column) {
        CellValue folder = column.value;
        if (column.encoder.type instanceof DataType.Timestamp && stored.isTime() && folder.isTime()) {
            long apart = Math.abs(stored.word - folder.word);
            return stored.extra == folder.extra && apart % QUARTER_HOUR == 0 && apart <= FARTHEST_ZONE;
        }
        return stored.isSame(folder) || (folder.kind <= CellKind.EMPTY && stored.kind <= CellKind.EMPTY);
    }

    /** A value as a cell of the column, without its counting among the side's values. */
    private CellValue constant(PlanColumn column, Role side, Value value) {
        encoder(column, side, new SideFacts(encoding.plan()))
                .encodeValues(new ColumnVector.Values(new Value[] {value}), 1, scratch);
        return scratch.get(0, cell).copy();
    }

    private ColumnVector vector(Batch batch, PlanColumn column) {
        int place = placeOfNode[column.node().id()];
        return place < 0 ? ABSENT : batch.columns().get(place);
    }

    private ColumnEncoder encoder(PlanColumn column) {
        ColumnEncoder encoder = encoders[column.node().id()];
        if (encoder == null) {
            encoder = encoder(column, part.side(), facts);
            encoders[column.node().id()] = encoder;
            placeOfNode[column.node().id()] = places.getOrDefault(column.key(), -1);
        }
        return encoder;
    }

    private ColumnEncoder encoder(PlanColumn column, Role side, SideFacts into) {
        PartColumn own = own(column);
        return new ColumnEncoder(encoding, column.node(), side, into, type(column), own == null ? null : own.note());
    }

    private @Nullable PartColumn own(PlanColumn column) {
        Integer place = places.get(column.key());
        return place == null ? null : part.columns().get(place);
    }
}
