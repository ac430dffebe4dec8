package octa.format.arrow;

import com.google.flatbuffers.Table;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import octa.format.FormatException;
import octa.format.support.Limits;
import octa.format.support.Slice;
import octa.format.support.StoredTypes;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.Schema;

/** A table in the footer of Feather version 1, for which Arrow's Java library has no classes. */
final class FeatherTable extends Table {
    private static final int ROOT_COLUMNS = 2;
    private static final int COLUMN_NAME = 0;
    private static final int COLUMN_VALUES = 1;
    private static final int COLUMN_KIND = 2;
    private static final int COLUMN_DETAILS = 3;
    private static final int ARRAY_TYPE = 0;
    private static final int CATEGORY_LEVELS = 0;
    private static final int TIME_UNIT = 0;
    private static final int TIME_ZONE = 1;

    private static final int CATEGORY = 1;
    private static final int TIMESTAMP = 2;
    private static final int DATE = 3;
    private static final int TIME = 4;

    private FeatherTable(ByteBuffer buffer, int pointer) {
        __reset(__indirect(pointer, buffer), buffer);
    }

    static Schema schema(Slice footer) throws FormatException {
        return ArrowSchemas.checkingOffsets(() -> new FeatherTable(footer.buffer(), 0).columns());
    }

    private Schema columns() throws FormatException {
        int vector = offset(ROOT_COLUMNS);
        if (vector == 0 || __vector_len(vector) < 0) {
            throw ArrowSchemas.damaged();
        }
        var limits = new Limits();
        var columns = new ArrayList<Column>();
        for (int i = 0; i < __vector_len(vector); i++) {
            var column = new FeatherTable(bb, __vector(vector) + i * Integer.BYTES);
            columns.add(limits.column(column.text(COLUMN_NAME, limits), column.columnType(limits)));
        }
        return new Schema(columns);
    }

    private DataType columnType(Limits limits) throws FormatException {
        return switch (number(COLUMN_KIND)) {
            case CATEGORY ->
                new DataType.Dictionary(
                        table(COLUMN_VALUES).arrayType(),
                        table(COLUMN_DETAILS).table(CATEGORY_LEVELS).arrayType());
            case TIMESTAMP -> {
                FeatherTable details = table(COLUMN_DETAILS);
                String zone = details.text(TIME_ZONE, limits);
                yield new DataType.Timestamp(StoredTypes.unit(details.number(TIME_UNIT)), zone.isEmpty() ? null : zone);
            }
            case DATE -> Simple.DATE32;
            case TIME ->
                new DataType.Time(StoredTypes.unit(table(COLUMN_DETAILS).number(TIME_UNIT)));
            default -> table(COLUMN_VALUES).arrayType();
        };
    }

    private DataType arrayType() throws FormatException {
        return switch (number(ARRAY_TYPE)) {
            case 0 -> Simple.BOOLEAN;
            case 1 -> Simple.INT8;
            case 2 -> Simple.INT16;
            case 3 -> Simple.INT32;
            case 4 -> Simple.INT64;
            case 5 -> Simple.UINT8;
            case 6 -> Simple.UINT16;
            case 7 -> Simple.UINT32;
            case 8 -> Simple.UINT64;
            case 9 -> Simple.FLOAT32;
            case 10 -> Simple.FLOAT64;
            case 11 -> Simple.UTF8;
            case 12 -> Simple.BINARY;
            case 17 -> Simple.LARGE_UTF8;
            case 18 -> Simple.LARGE_BINARY;
            default -> throw ArrowSchemas.damaged();
        };
    }

    private int number(int field) {
        return offset(field) == 0 ? 0 : bb.get(bb_pos + offset(field));
    }

    private String text(int field, Limits limits) throws FormatException {
        return offset(field) == 0 ? "" : limits.name(__vector_as_bytebuffer(slot(field), 1));
    }

    private FeatherTable table(int field) throws FormatException {
        if (offset(field) == 0) {
            throw ArrowSchemas.damaged();
        }
        return new FeatherTable(bb, bb_pos + offset(field));
    }

    /** Zero for a field that is absent. */
    private int offset(int field) {
        return __offset(slot(field));
    }

    private static int slot(int field) {
        return 4 + 2 * field;
    }
}
