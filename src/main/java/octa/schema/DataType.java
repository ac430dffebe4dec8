package octa.schema;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A column's type, without nullability or the names of list and map children. {@code toString} is its public name. */
public sealed interface DataType {
    /** The types without a parameter. */
    enum Simple implements DataType {
        NULL("Null"),
        BOOLEAN("Boolean"),
        INT8("Int8"),
        INT16("Int16"),
        INT32("Int32"),
        INT64("Int64"),
        UINT8("UInt8"),
        UINT16("UInt16"),
        UINT32("UInt32"),
        UINT64("UInt64"),
        FLOAT16("Float16"),
        FLOAT32("Float32"),
        FLOAT64("Float64"),
        DATE32("Date32"),
        DATE64("Date64"),
        UTF8("Utf8"),
        LARGE_UTF8("LargeUtf8"),
        UTF8_VIEW("Utf8View"),
        BINARY("Binary"),
        LARGE_BINARY("LargeBinary"),
        BINARY_VIEW("BinaryView"),
        INTERVAL_YEAR_MONTH("Interval(YearMonth)"),
        INTERVAL_DAY_TIME("Interval(DayTime)"),
        INTERVAL_MONTH_DAY_NANO("Interval(MonthDayNano)");

        private final String text;

        Simple(String text) {
            this.text = text;
        }

        @Override
        public String toString() {
            return text;
        }
    }

    /** Coarsest first. */
    enum Unit {
        SECOND,
        MILLISECOND,
        MICROSECOND,
        NANOSECOND;

        @Override
        public String toString() {
            return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
        }
    }

    enum ListLayout {
        LIST("List"),
        LARGE_LIST("LargeList"),
        LIST_VIEW("ListView"),
        LARGE_LIST_VIEW("LargeListView");

        private final String text;

        ListLayout(String text) {
            this.text = text;
        }

        @Override
        public String toString() {
            return text;
        }
    }

    record FixedSizeBinary(int width) implements DataType {
        @Override
        public String toString() {
            return "FixedSizeBinary(" + width + ")";
        }
    }

    record Decimal(int bits, int precision, int scale) implements DataType {
        @Override
        public String toString() {
            return "Decimal" + bits + "(" + precision + ", " + scale + ")";
        }
    }

    record Time(Unit unit) implements DataType {
        @Override
        public String toString() {
            return (unit == Unit.SECOND || unit == Unit.MILLISECOND ? "Time32(" : "Time64(") + unit + ")";
        }
    }

    record Duration(Unit unit) implements DataType {
        @Override
        public String toString() {
            return "Duration(" + unit + ")";
        }
    }

    record Timestamp(Unit unit, @Nullable String zone) implements DataType {
        @Override
        public String toString() {
            return "Timestamp(" + unit + ", " + (zone == null ? "None" : "Some(\"" + zone + "\")") + ")";
        }
    }

    record ListOf(ListLayout layout, DataType element) implements DataType {
        public ListOf(DataType element) {
            this(ListLayout.LIST, element);
        }

        @Override
        public String toString() {
            return layout + "(" + element + ")";
        }
    }

    record FixedSizeList(DataType element, int size) implements DataType {
        @Override
        public String toString() {
            return "FixedSizeList(" + element + ", " + size + ")";
        }
    }

    record MapOf(DataType key, DataType value) implements DataType {
        @Override
        public String toString() {
            return "Map(" + key + ", " + value + ")";
        }
    }

    record Struct(List<Column> fields) implements DataType {
        public Struct {
            fields = List.copyOf(fields);
        }

        @Override
        public String toString() {
            return fields.stream().map(Column::toString).collect(Collectors.joining(", ", "Struct(", ")"));
        }
    }

    record Dictionary(DataType index, DataType value) implements DataType {
        @Override
        public String toString() {
            return "Dictionary(" + index + ", " + value + ")";
        }
    }

    record RunEndEncoded(DataType runEnds, DataType value) implements DataType {
        @Override
        public String toString() {
            return "RunEndEncoded(" + runEnds + ", " + value + ")";
        }
    }

    record Union(boolean dense, List<Column> members) implements DataType {
        public Union {
            members = List.copyOf(members);
        }

        @Override
        public String toString() {
            var text = new StringBuilder(dense ? "Union(Dense" : "Union(Sparse");
            members.forEach(member -> text.append(", ").append(member));
            return text.append(")").toString();
        }
    }
}
