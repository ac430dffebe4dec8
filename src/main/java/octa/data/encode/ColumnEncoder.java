package octa.data.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import octa.data.cell.CellColumn;
import octa.data.cell.CellKind;
import octa.data.cell.CellValue;
import octa.data.cell.NumberCells;
import octa.data.cell.ValueText;
import octa.data.column.CellReading;
import octa.data.column.ColumnFacts;
import octa.data.column.ColumnNode;
import octa.data.column.Doubt;
import octa.data.column.NodeRules;
import octa.data.column.SideFacts;
import octa.data.column.ValueKind;
import octa.data.column.Zoning;
import octa.data.model.Role;
import octa.format.Batch;
import octa.format.ColumnVector;
import octa.format.FileSchema;
import octa.format.Value;
import octa.format.Value.Origin;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import org.jspecify.annotations.Nullable;

/** Makes the canonical cells of one node, for one part and on one thread. */
final class ColumnEncoder {
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final double LARGEST_EXACT_DOUBLE = 0x1p53;

    final CellWriter cells;
    final DataType type;

    private final Function<ColumnEncoder, NestedEncoder> nesting;
    private final Zoning zoning;
    private final NodeRules rules;
    private final ValueKind kind;
    private final ColumnFacts facts;
    private final TextEncoder texts;
    private final DoubtMask mask;
    private final boolean isNested;
    private final boolean holdsSpans;

    /** Whether stored values are canonical as they are, and whether stored strings are too. */
    private final boolean keepsValues;

    private final boolean keepsStrings;
    private final CellValue cell = new CellValue();
    private @Nullable NestedEncoder nested;
    private @Nullable ColumnVector knownDictionary;
    private @Nullable CellColumn dictionary;

    /** {@code type} and {@code note} are those of this part's column. */
    ColumnEncoder(
            Encoding encoding,
            ColumnNode node,
            Role side,
            SideFacts facts,
            DataType type,
            FileSchema.@Nullable Note note) {
        this.cells = new CellWriter(encoding, node, side, facts);
        this.type = type;
        this.zoning = Zoning.of(type, note);
        this.rules = node.rules();
        this.kind = cells.reading.kind();
        this.facts = cells.facts;
        this.texts = new TextEncoder(cells);
        this.mask = new DoubtMask(cells);
        this.isNested = node.isNested();
        this.holdsSpans = node.holdsSpans();
        this.keepsValues = rules.type() == null && kind != ValueKind.JSON;
        this.keepsStrings = keepsValues
                && !rules.trims()
                && !rules.foldsCase()
                && (kind != ValueKind.UUID || ValueText.isBinary(type));
        this.nesting = outer -> new NestedEncoder(
                outer,
                encoding.plan().rules(),
                (inner, innerType) -> new ColumnEncoder(
                        encoding,
                        Objects.requireNonNullElse(
                                inner, encoding.plan().nodes().getFirst()),
                        side,
                        facts,
                        innerType,
                        note));
    }

    /** The cells that are hashed and compared. */
    void encode(ColumnVector vector, int size, CellColumn out) {
        encodeValues(vector, size, out);
        mask.hideValues(out, size);
    }

    /** The cells under the likeliest reading, with nothing of their values hidden. */
    void encodeValues(ColumnVector vector, int size, CellColumn out) {
        fill(vector, size, out);
        observe(out, size, !(vector instanceof ColumnVector.Texts));
        mask.mergeEmpty(out, size);
    }

    /** Whether the canonical cell and the column's type are enough to show the value as its file has it. */
    boolean showsItself(ColumnVector vector, int row, int cellKind) {
        if (cells.doubtful || !keepsStrings || cellKind == CellKind.NESTED) {
            return false;
        }
        if (cellKind == CellKind.NULL) {
            return !cells.reading.mergesEmpty();
        }
        ColumnVector values = vector instanceof ColumnVector.Indexed indexed ? indexed.dictionary() : vector;
        boolean written = values instanceof ColumnVector.Texts
                || (values instanceof ColumnVector.Values && vector.value(row) instanceof Value.Written);
        return written
                ? cellKind <= CellKind.STRING && kind == ValueKind.TEXT
                : cellKind != CellKind.TIMESTAMP || cells.keeps(zoning);
    }

    private void fill(ColumnVector vector, int size, CellColumn out) {
        out.start(size);
        if (cells.doubtful) {
            Arrays.fill(out.residues, 0, size, 0);
        }
        switch (vector) {
            case ColumnVector.Longs longs
            when keepsValues && StoredVectors.longs(longs, size, out, cells, zoning) ->
                StoredVectors.nulls(longs.nulls(), size, out);
            case ColumnVector.Doubles doubles
            when keepsValues -> {
                StoredVectors.doubles(doubles.values(), size, out);
                StoredVectors.nulls(doubles.nulls(), size, out);
            }
            case ColumnVector.Binaries strings
            when keepsStrings -> {
                StoredVectors.strings(strings, size, out);
                StoredVectors.nulls(strings.nulls(), size, out);
            }
            case ColumnVector.Indexed indexed when usesDictionary(indexed, size) -> lookUp(indexed, size, out);
            case ColumnVector.Texts text -> written(text, size, out);
            default -> {
                for (int row = 0; row < size; row++) {
                    put(vector.value(row), out, row);
                }
            }
        }
    }

    /** A few rows that were picked from a batch are not worth a long dictionary. */
    @SuppressWarnings("ReferenceEquality")
    private boolean usesDictionary(ColumnVector.Indexed indexed, int size) {
        boolean worthIt =
                indexed.dictionary() == knownDictionary || size >= Math.min(indexed.size(), Batch.MAX_ROWS / 16);
        return worthIt && indexed.size() > 0 && !cells.sumsClocks;
    }

    @SuppressWarnings("ReferenceEquality")
    private void lookUp(ColumnVector.Indexed indexed, int size, CellColumn out) {
        if (dictionary == null) {
            dictionary = new CellColumn(cells.hash);
        }
        if (indexed.dictionary() != knownDictionary) {
            fill(indexed.dictionary(), indexed.size(), dictionary);
            knownDictionary = indexed.dictionary();
        }
        out.gather(dictionary, indexed.ids(), size);
        StoredVectors.nulls(indexed.nulls(), size, out);
        for (int row = 0; cells.doubtful && row < size; row++) {
            out.residues[row] = out.kind(row) == CellKind.NULL ? 0 : dictionary.residues[indexed.ids()[row]];
        }
    }

    private void written(ColumnVector.Texts text, int size, CellColumn out) {
        boolean[] nulls = text.nulls();
        for (int row = 0; row < size; row++) {
            int from = text.starts()[row];
            int to = text.ends()[row];
            if (from == to) {
                blank(out, row, text.origins()[row] == Origin.QUOTED);
            } else if (nulls != null && nulls[row]) {
                facts.seen |= ColumnFacts.NAMED_NULL;
                out.setNull(row);
            } else {
                written(out, row, text.bytes(), from, to, text.origins()[row]);
            }
        }
    }

    private void blank(CellColumn out, int row, boolean quoted) {
        facts.seen |= quoted ? ColumnFacts.QUOTED_BLANK : ColumnFacts.BLANK_CELL;
        CellReading.Blanks blanks = cells.notation.blanks();
        boolean empty = blanks == CellReading.Blanks.EMPTY || (quoted && blanks == CellReading.Blanks.BY_QUOTES);
        out.set(row, empty ? CellKind.EMPTY : CellKind.NULL, 0);
        if (cells.doubtful
                && blanks == CellReading.Blanks.EITHER
                && cells.reading.doubts().contains(Doubt.NULL_OR_EMPTY)) {
            out.residues[row] += DoubtMask.BLANK;
        }
    }

    private void written(CellColumn out, int row, byte[] bytes, int start, int end, Origin origin) {
        int from = rules.trims() ? CellWriter.trimmedStart(bytes, start, end) : start;
        int to = rules.trims() ? CellWriter.trimmedEnd(bytes, from, end) : end;
        if (from == to) {
            // Where the empty string is no value, a cell of spaces is as blank as any other.
            boolean blank = !kind.isString() && (origin == Origin.BARE || origin == Origin.QUOTED);
            facts.seen |= blank ? 0 : ColumnFacts.EMPTY;
            out.set(row, blank ? CellKind.NULL : CellKind.EMPTY, 0);
        } else if (kind == ValueKind.JSON) {
            JsonCells.putDocument(out, row, bytes, from, to);
        } else if (!((isNested || holdsSpans) && putSpelledOut(out, row, bytes, from, to, origin))
                && !texts.put(out, row, bytes, from, to, origin)) {
            cells.string(out, row, bytes, from, to);
        }
    }

    /** For text in a column whose other values are nested or are lengths of time. Only JSON says what it stands for. */
    private boolean putSpelledOut(CellColumn out, int row, byte[] bytes, int from, int to, Origin origin) {
        boolean isCell = origin == Origin.BARE || origin == Origin.QUOTED;
        if (rules.type() != null || (!isCell && !holdsSpans)) {
            return false;
        }
        Value parsed = isNested ? JsonCells.parse(bytes, from, to) : null;
        if (parsed instanceof Value.Struct || parsed instanceof Value.ListOf) {
            put(parsed, out, row);
            return true;
        }
        facts.seen |= ColumnFacts.OWN_NOTATION;
        return false;
    }

    private void put(Value value, CellColumn out, int row) {
        switch (value) {
            case Value.Null _ -> out.setNull(row);
            case Value.Written(String text, Origin origin) -> written(out, row, text, origin);
            case Value.Text(byte[] bytes) -> string(out, row, bytes, true);
            case Value.Bytes(byte[] bytes) -> string(out, row, bytes, false);
            case Value _ when kind == ValueKind.JSON -> JsonCells.put(out, row, value, type);
            case Value _
            when isRetyped(value) ->
                written(out, row, Objects.requireNonNull(ValueText.of(value, type)), Origin.LITERAL);
            case Value.Int(long number) -> out.set(row, CellKind.INTEGER, number);
            case Value.Real real -> NumberCells.set(out, row, real.value());
            case Value.Decimal(BigDecimal number) -> NumberCells.set(out, row, number);
            case Value.Bool(boolean truth) -> out.set(row, CellKind.BOOLEAN, truth ? 1 : 0);
            case Value.Date(long epochDay) -> cells.date(out, row, epochDay);
            case Value.Timestamp time when time.isInfinite() -> CellWriter.infinity(out, row, time.epochSecond());
            case Value.Timestamp time -> cells.timestamp(out, row, time.epochSecond(), time.nano(), zoning);
            case Value.Time(long nanos) ->
                out.set(row, CellKind.TIME, Math.floorDiv(nanos, NANOS_PER_SECOND), (int)
                        Math.floorMod(nanos, NANOS_PER_SECOND));
            case Value.Duration(long seconds, int nano) -> out.set(row, CellKind.DURATION, seconds, nano);
            case Value.Interval _, Value.ListOf _, Value.Struct _, Value.MapOf _ -> nested().put(out, row, value);
        }
    }

    /** Whether the user named another type for this stored value, so that it is read from its text. */
    private boolean isRetyped(Value value) {
        return switch (rules.type()) {
            case TEXT ->
                !(value instanceof Value.ListOf || value instanceof Value.Struct || value instanceof Value.MapOf);
            case BOOLEAN, DATE, TIMESTAMP -> value instanceof Value.Int;
            case NUMBER -> false;
            case null -> false;
        };
    }

    private void written(CellColumn out, int row, String text, Origin origin) {
        byte[] bytes = text.getBytes(UTF_8);
        written(out, row, bytes, 0, bytes.length, origin);
    }

    /** A stored string is parsed only as a UUID or JSON beside those types, or as the type that the user named. */
    private void string(CellColumn out, int row, byte[] bytes, boolean isText) {
        if (!keepsValues || (isText && kind == ValueKind.UUID)) {
            written(out, row, bytes, 0, bytes.length, Origin.STRING);
        } else {
            int from = rules.trims() ? CellWriter.trimmedStart(bytes, 0, bytes.length) : 0;
            cells.string(
                    out,
                    row,
                    bytes,
                    from,
                    rules.trims() ? CellWriter.trimmedEnd(bytes, from, bytes.length) : bytes.length);
        }
    }

    NestedEncoder nested() {
        if (nested == null) {
            nested = nesting.apply(this);
        }
        return nested;
    }

    /** With {@code declared}, a null or an empty string among the cells is known to be one. */
    private void observe(CellColumn out, int size, boolean declared) {
        long[] words = out.words;
        long[] tags = out.tags;
        int kinds = 0;
        long min = facts.min;
        long max = facts.max;
        for (int row = 0; row < size; row++) {
            kinds |= 1 << (tags[row] & CellKind.MASK);
            long word = words[row];
            if ((word < min || word > max) && tags[row] != CellKind.NULL) {
                min = Math.min(min, word);
                max = Math.max(max, word);
            }
        }
        facts.min = min;
        facts.max = max;
        facts.cellKinds |= kinds;
        if (declared) {
            facts.seen |= (kinds & 1 << CellKind.NULL) != 0 ? ColumnFacts.NULL : 0;
            facts.seen |= (kinds & 1 << CellKind.EMPTY) != 0 ? ColumnFacts.EMPTY : 0;
        }
        boolean seeksFraction = rules.hasGeneralTolerance() && kind.isNumber() && !facts.has(ColumnFacts.FRACTION);
        boolean seeksHex = ValueText.isBinary(type);
        for (int row = 0; (seeksFraction || seeksHex) && row < size; row++) {
            out.get(row, cell);
            // A float this large has no fraction to show, and cannot keep ids apart.
            boolean fraction = cell.isNumber()
                    && (!cell.isWhole()
                            || (type == Simple.FLOAT64 && Math.abs(cell.toDouble()) > LARGEST_EXACT_DOUBLE));
            facts.seen |= fraction ? ColumnFacts.FRACTION : 0;
            facts.seen |= seeksHex && TextEncoder.isHex(cell.bytes, cell.from, cell.to) ? ColumnFacts.STORED_HEX : 0;
        }
    }
}
