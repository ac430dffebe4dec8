package octa.format.support;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import octa.format.FormatException;
import octa.format.SchemaReader;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.Schema;

/**
 * Counts one schema as it is built. Arrow, ORC and Avro can refer to a type or a name many times, so a few hundred
 * bytes can describe more columns than fit in memory: every use counts.
 */
public final class Limits {
    /** Leaves room for the most columns, each of them a map or a nullable list. */
    public static final int MAX_TYPES = 8 * Schema.MAX_COLUMNS;

    private static final int MAX_NAME_BYTES = 16 << 20;

    private int types;
    private int columns;
    private long nameBytes;

    public static int bytes(long length, String part) throws FormatException {
        if (length > SchemaReader.MAX_BYTES) {
            throw Refusals.tooLarge("the " + part + " is over " + (SchemaReader.MAX_BYTES >> 20) + " MiB");
        }
        return (int) length;
    }

    /** The declared length of a page or block of rows, once it is known to fit in memory. */
    public static int block(long length) throws FormatException {
        if (length < 0) {
            throw Refusals.corrupt("it declares a block of " + length + " bytes");
        }
        if (length > Math.min(Integer.MAX_VALUE - 8, Runtime.getRuntime().maxMemory() / 4)) {
            throw Refusals.tooLarge("a block of its rows takes " + (length >> 20) + " MiB");
        }
        return (int) length;
    }

    public static FormatException tooManyColumns() {
        return Refusals.tooLarge(String.format(Locale.ROOT, "more than %,d columns", Schema.MAX_COLUMNS));
    }

    public static FormatException tooDeep() {
        return Refusals.tooLarge("more than " + Schema.MAX_NESTING + " levels of nesting");
    }

    /** Call before building a type. {@code depth} is 0 for a top-level column's, and one more inside each container. */
    public void enter(int depth) throws FormatException {
        if (depth > Schema.MAX_NESTING) {
            throw tooDeep();
        }
        count();
    }

    /** Call before keeping any other part of a schema. */
    public void count() throws FormatException {
        if (++types > MAX_TYPES) {
            throw tooManyColumns();
        }
    }

    /** A struct counts as its fields. */
    public Column column(String name, DataType type) throws FormatException {
        return column(name, type, Column.NO_ID);
    }

    public Column column(String name, DataType type, int fieldId) throws FormatException {
        boolean counted =
                type instanceof DataType.Struct struct && !struct.fields().isEmpty();
        if (!counted && ++columns > Schema.MAX_COLUMNS) {
            throw tooManyColumns();
        }
        return new Column(name, type, fieldId);
    }

    public String name(ByteBuffer utf8) throws FormatException {
        countName(utf8.remaining());
        return new String(utf8.array(), utf8.arrayOffset() + utf8.position(), utf8.remaining(), StandardCharsets.UTF_8);
    }

    public String name(String name) throws FormatException {
        countName(name.length());
        return name;
    }

    private void countName(int length) throws FormatException {
        nameBytes += length;
        if (nameBytes > MAX_NAME_BYTES) {
            throw Refusals.tooLarge("the columns' names are over " + (MAX_NAME_BYTES >> 20) + " MiB");
        }
    }
}
