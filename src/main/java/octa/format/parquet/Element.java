package octa.format.parquet;

import java.util.ArrayList;
import java.util.List;
import octa.format.FormatException;
import octa.format.support.Cursor;
import octa.format.support.Limits;
import octa.format.support.Refusals;
import octa.format.support.Slice;
import octa.schema.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A {@code SchemaElement} with its children.
 *
 * @param physical null for a group
 * @param width the length of a fixed-length byte array
 */
record Element(
        String name,
        Repetition repetition,
        @Nullable Physical physical,
        int width,
        Annotation annotation,
        List<Element> children) {

    /** A list or a map takes two levels of elements, and the root one. */
    private static final int MAX_DEPTH = 2 * Schema.MAX_NESTING + 1;

    private static final int ABSENT = Integer.MIN_VALUE;

    /** In the order of Parquet's numbers. */
    enum Repetition {
        REQUIRED,
        OPTIONAL,
        REPEATED
    }

    /** In the order of Parquet's numbers. */
    enum Physical {
        BOOLEAN,
        INT32,
        INT64,
        INT96,
        FLOAT,
        DOUBLE,
        BYTE_ARRAY,
        FIXED_LEN_BYTE_ARRAY
    }

    /** The footer lists the tree depth first, each element with its number of children. */
    static Element root(Slice list, Limits limits) throws FormatException {
        var in = new Cursor(list, "schema");
        int count = Thrift.structCount(in);
        if (count > Limits.MAX_TYPES) {
            throw Limits.tooManyColumns();
        }
        return read(in, limits, 0);
    }

    boolean isGroup() {
        return physical == null;
    }

    boolean isRepeated() {
        return repetition == Repetition.REPEATED;
    }

    FormatException invalid(String predicate) {
        return Refusals.corrupt("the column " + Refusals.quoted(name) + " " + predicate);
    }

    private static Element read(Cursor in, Limits limits, int depth) throws FormatException {
        if (depth > MAX_DEPTH) {
            throw Limits.tooDeep();
        }
        if (in.remaining() == 0) {
            throw in.corrupt("has fewer columns than it declares");
        }
        String name = null;
        Annotation logical = null;
        int type = ABSENT;
        int converted = ABSENT;
        int width = 0;
        int repetition = 0;
        int childCount = 0;
        int scale = 0;
        int precision = 0;
        var fields = new Thrift(in);
        while (fields.next()) {
            switch (fields.id()) {
                case 1 -> type = fields.int32();
                case 2 -> width = fields.int32();
                case 3 -> repetition = fields.int32();
                case 4 -> name = limits.name(fields.binary().buffer());
                case 5 -> childCount = fields.int32();
                case 6 -> converted = fields.int32();
                case 7 -> scale = fields.int32();
                case 8 -> precision = fields.int32();
                case 10 -> logical = Annotation.logical(fields.struct());
                default -> fields.skip();
            }
        }
        if (name == null || childCount < 0) {
            throw in.corrupt("has a column with no name, or with a negative number of fields");
        }
        var children = new ArrayList<Element>();
        while (children.size() < childCount) {
            children.add(read(in, limits, depth + 1));
        }
        return new Element(
                name,
                // Some writers give the root a repetition that does not exist.
                depth == 0 ? Repetition.REQUIRED : numbered(Repetition.values(), repetition, in),
                childCount > 0 || type == ABSENT ? null : numbered(Physical.values(), type, in),
                width,
                logical != null ? logical : Annotation.converted(converted, precision, scale),
                List.copyOf(children));
    }

    private static <T> T numbered(T[] values, int number, Cursor in) throws FormatException {
        if (number < 0 || number >= values.length) {
            throw in.corrupt("has a column of no known physical type or repetition");
        }
        return values[number];
    }
}
