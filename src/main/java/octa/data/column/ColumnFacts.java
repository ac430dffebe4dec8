package octa.data.column;

import java.util.EnumSet;
import java.util.Set;
import octa.data.cell.CellKind;

/** What the values of one node have shown on one side. It does not depend on their order, or on their split into files. */
public final class ColumnFacts {
    /** The kinds of value that all of a column's text can be, as bits. */
    public static final int NUMBER = 1;

    public static final int TIMESTAMP = 2;
    public static final int TIME = 4;
    public static final int BOOLEAN = 8;

    /** Single things that were seen. */
    public static final int TEXT_CELL = 1;

    public static final int NULL = 1 << 1;
    public static final int EMPTY = 1 << 2;
    public static final int NAMED_NULL = 1 << 3;
    public static final int BLANK_CELL = 1 << 4;
    public static final int QUOTED_BLANK = 1 << 5;

    /** Numbers that fit only one decimal mark, and those that fit both and are written with a point or a comma. */
    public static final int POINT_ONLY = 1 << 6;

    public static final int COMMA_ONLY = 1 << 7;
    public static final int UNCLEAR_POINT = 1 << 8;
    public static final int UNCLEAR_COMMA = 1 << 9;
    public static final int DAY_FIRST_ONLY = 1 << 10;
    public static final int MONTH_FIRST_ONLY = 1 << 11;
    public static final int UNCLEAR_ORDER = 1 << 12;

    /** Zeros or spaces around a value, where they are only layout and where they are part of it. */
    public static final int LAYOUT_PADDING = 1 << 13;

    public static final int KEPT_PADDING = 1 << 14;
    public static final int OWN_NOTATION = 1 << 15;

    /** Stored bytes that themselves look like PostgreSQL's hex. */
    public static final int STORED_HEX = 1 << 16;

    public static final int FRACTION = 1 << 17;
    public static final int SHORT_YEAR = 1 << 18;

    public int seen;
    public int kinds = -1;

    /** A bit for each way of writing booleans that was seen. */
    public int booleanSpellings;

    /** The spellings that all of its dates have. */
    public int dateSpellings = -1;

    public final Set<Zoning> zonings = EnumSet.noneOf(Zoning.class);

    /** The formats of its numbers, if a point is the decimal mark and if a comma is. */
    public final NumberFormats withPoint = new NumberFormats();

    public final NumberFormats withComma = new NumberFormats();

    /** A bit for each {@link CellKind} among its canonical cells, and the range of their words. */
    public int cellKinds;

    public long min = Long.MAX_VALUE;
    public long max = Long.MIN_VALUE;

    /** Sums of hashes: of its timestamps as they are stored, of its residues, and of a one-sided column's values. */
    public long clockSum;

    public long residueSum;
    public long valueSum;

    /** Of a one-sided column's values, each with its row's key. */
    public final RowSketch keyedValues = new RowSketch();

    public boolean has(int any) {
        return (seen & any) != 0;
    }

    public boolean hasValues() {
        return (cellKinds & ~(1 << CellKind.NULL)) != 0;
    }

    /** The kinds that all of its text can be, as drift would type it if it were one file. */
    int commonKinds() {
        int mixed = (has(POINT_ONLY) && has(COMMA_ONLY) ? NUMBER : 0)
                | (dateSpellings == 0 || (has(DAY_FIRST_ONLY) && has(MONTH_FIRST_ONLY)) ? TIMESTAMP : 0);
        return has(TEXT_CELL) ? kinds & ~mixed : 0;
    }

    void add(ColumnFacts other) {
        seen |= other.seen;
        kinds &= other.kinds;
        booleanSpellings |= other.booleanSpellings;
        dateSpellings &= other.dateSpellings;
        zonings.addAll(other.zonings);
        withPoint.add(other.withPoint);
        withComma.add(other.withComma);
        cellKinds |= other.cellKinds;
        min = Math.min(min, other.min);
        max = Math.max(max, other.max);
        clockSum += other.clockSum;
        residueSum += other.residueSum;
        valueSum += other.valueSum;
        keyedValues.add(other.keyedValues);
    }
}
