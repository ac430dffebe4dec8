package octa.format.parquet;

import octa.format.FormatException;
import octa.format.support.StoredTypes;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;
import org.jspecify.annotations.Nullable;

/** What an element's logical type, or its older converted type, says that the values mean. */
sealed interface Annotation {
    enum Shape implements Annotation {
        /** No annotation, one that Arrow keeps as bytes (enum, BSON, UUID, geometry), or one that is not known. */
        PLAIN,
        LIST,
        MAP
    }

    record Typed(DataType type) implements Annotation {}

    /** From the {@code LogicalType} union. */
    static Annotation logical(Thrift union) throws FormatException {
        Annotation annotation = Shape.PLAIN;
        while (union.next()) {
            annotation = switch (union.id()) {
                case 5 -> decimal(union.struct());
                case 7 -> temporal(union.struct(), false);
                case 8 -> temporal(union.struct(), true);
                case 10 -> integer(union.struct());
                default -> {
                    union.skip();
                    yield withoutParameters(union.id());
                }
            };
        }
        return annotation;
    }

    /** From the {@code ConvertedType} enum. */
    static Annotation converted(int number, int precision, int scale) {
        return switch (number) {
            case 0, 19 -> new Typed(Simple.UTF8);
            case 1, 2 -> Shape.MAP;
            case 3 -> Shape.LIST;
            case 5 -> decimal(precision, scale);
            case 6 -> new Typed(Simple.DATE32);
            case 7 -> new Typed(new DataType.Time(Unit.MILLISECOND));
            case 8 -> new Typed(new DataType.Time(Unit.MICROSECOND));
            case 9 -> new Typed(new DataType.Timestamp(Unit.MILLISECOND, "UTC"));
            case 10 -> new Typed(new DataType.Timestamp(Unit.MICROSECOND, "UTC"));
            case 11, 12, 13, 14 -> integer(8 << (number - 11), false);
            case 15, 16, 17, 18 -> integer(8 << (number - 15), true);
            default -> Shape.PLAIN;
        };
    }

    private static Annotation withoutParameters(int member) {
        return switch (member) {
            case 1, 12 -> new Typed(Simple.UTF8);
            case 2 -> Shape.MAP;
            case 3 -> Shape.LIST;
            case 6 -> new Typed(Simple.DATE32);
            case 11 -> new Typed(Simple.NULL);
            case 15 -> new Typed(Simple.FLOAT16);
            default -> Shape.PLAIN;
        };
    }

    private static Annotation decimal(Thrift fields) throws FormatException {
        int scale = 0;
        int precision = 0;
        while (fields.next()) {
            switch (fields.id()) {
                case 1 -> scale = fields.int32();
                case 2 -> precision = fields.int32();
                default -> fields.skip();
            }
        }
        return decimal(precision, scale);
    }

    private static Annotation decimal(int precision, int scale) {
        return new Typed(StoredTypes.decimal(precision, scale));
    }

    private static Annotation temporal(Thrift fields, boolean withDate) throws FormatException {
        boolean utc = false;
        Unit unit = null;
        while (fields.next()) {
            switch (fields.id()) {
                case 1 -> utc = fields.bool();
                case 2 -> unit = unit(fields.struct());
                default -> fields.skip();
            }
        }
        if (unit == null) {
            return Shape.PLAIN;
        }
        return new Typed(withDate ? new DataType.Timestamp(unit, utc ? "UTC" : null) : new DataType.Time(unit));
    }

    private static @Nullable Unit unit(Thrift union) throws FormatException {
        Unit unit = null;
        while (union.next()) {
            union.skip();
            unit = switch (union.id()) {
                case 1 -> Unit.MILLISECOND;
                case 2 -> Unit.MICROSECOND;
                case 3 -> Unit.NANOSECOND;
                default -> null;
            };
        }
        return unit;
    }

    private static Annotation integer(Thrift fields) throws FormatException {
        int bits = 0;
        boolean signed = true;
        while (fields.next()) {
            switch (fields.id()) {
                case 1 -> bits = fields.int8();
                case 2 -> signed = fields.bool();
                default -> fields.skip();
            }
        }
        return integer(bits, signed);
    }

    private static Annotation integer(int bits, boolean signed) {
        DataType type = StoredTypes.integer(bits, signed);
        return type == null ? Shape.PLAIN : new Typed(type);
    }
}
