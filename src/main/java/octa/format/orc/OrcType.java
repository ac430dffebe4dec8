package octa.format.orc;

import java.util.ArrayList;
import java.util.List;
import octa.format.FormatException;
import octa.format.support.Cursor;
import octa.format.support.Limits;
import octa.format.support.Slice;

/**
 * ORC's {@code Type} message.
 *
 * @param subtypes indexes into the footer's list of types
 */
record OrcType(int kind, List<Long> subtypes, List<String> fieldNames, int precision, int scale) {
    static OrcType of(Slice message, Limits limits) throws FormatException {
        var subtypes = new ArrayList<Long>();
        var fieldNames = new ArrayList<String>();
        int kind = 0;
        int precision = 0;
        int scale = 0;
        var fields = new Protobuf(new Cursor(message, "schema"));
        while (fields.next()) {
            switch (fields.id()) {
                case 1 -> kind = fields.smallNumber();
                case 2 -> addSubtypes(fields, subtypes, limits);
                case 3 -> add(fieldNames, limits.name(fields.bytes().buffer()), limits);
                case 5 -> precision = fields.smallNumber();
                case 6 -> scale = fields.smallNumber();
                default -> fields.skip();
            }
        }
        return new OrcType(kind, subtypes, fieldNames, precision, scale);
    }

    private static void addSubtypes(Protobuf fields, List<Long> subtypes, Limits limits) throws FormatException {
        if (!fields.isPacked()) {
            add(subtypes, fields.number(), limits);
            return;
        }
        for (var packed = new Cursor(fields.bytes(), "schema"); packed.remaining() > 0; ) {
            add(subtypes, packed.varint(), limits);
        }
    }

    private static <T> void add(List<T> list, T item, Limits limits) throws FormatException {
        limits.count();
        list.add(item);
    }
}
