package octa.table.log;

import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import octa.format.Batch;
import octa.format.ColumnVector;
import octa.format.FormatException;
import octa.format.Value;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.ListOf;
import octa.schema.DataType.MapOf;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Struct;
import octa.schema.DataType.Unit;
import octa.schema.Schema;
import octa.schema.Types;
import org.jspecify.annotations.Nullable;

/** One data file as its table's readers see it: which stored field is which column, and whether the file fits. */
public final class FileMapping {
    /** A stored value as the table has it. {@code type} is the table's, unless the file does not fit. */
    private record Mapped(DataType type, UnaryOperator<Value> convert) {}

    /** Where one of the table's fields gets its values: from a stored field, or else from {@code constant}. */
    private record Supply(int position, UnaryOperator<Value> convert, ColumnVector constant) {
        Value from(Value[] stored) {
            return position == FieldMatch.ABSENT ? constant.value(0) : convert.apply(stored[position]);
        }

        ColumnVector from(Batch stored, DataType declared) {
            if (position == FieldMatch.ABSENT) {
                return constant;
            }
            ColumnVector vector = stored.columns().get(position);
            // Spark's INT96 is declared with nanoseconds, but nearly always comes in microseconds.
            boolean fits = declared instanceof DataType.Timestamp
                    && (vector instanceof ColumnVector.Indexed indexed ? indexed.dictionary() : vector)
                            instanceof ColumnVector.Longs longs
                    && longs.type() instanceof DataType.Timestamp time
                    && time.unit() == Unit.MICROSECOND;
            return fits || convert.equals(AS_STORED) ? vector : vector.map(stored.size(), convert);
        }
    }

    private static final UnaryOperator<Value> AS_STORED = UnaryOperator.identity();

    private record Fields(List<Column> columns, List<Supply> origins) {}

    private final TableLayout layout;
    private final Fields top;
    private @Nullable String misfit;
    private boolean asStored = true;

    public FileMapping(TableLayout layout, Schema stored, Map<String, Value> partition) {
        this.layout = layout;
        this.top = fields(layout.columns(), stored.columns(), partition, "");
    }

    /** The table's columns, except that the file's own show where it does not fit. */
    public Schema columns() {
        return top.columns().equals(layout.schema().columns()) ? layout.schema() : new Schema(top.columns());
    }

    /** True if every stored value keeps its name and meaning, and only partition values are added. */
    public boolean isAsStored() {
        return asStored && misfit == null;
    }

    /** Must pass before rows are mapped. */
    public void checkReadable() throws FormatException {
        if (misfit != null) {
            throw new FormatException(FormatException.Code.UNSUPPORTED, "cannot be read as its table's: " + misfit);
        }
    }

    /** The stored rows with the table's columns. */
    public Batch map(Batch stored) {
        return stored.with(IntStream.range(0, top.origins().size())
                .mapToObj(i ->
                        top.origins().get(i).from(stored, top.columns().get(i).type()))
                .toList());
    }

    /** Fills {@code row}, which has one cell for each of the table's columns. */
    public void map(Value[] stored, Value[] row) {
        for (int i = 0; i < row.length; i++) {
            row[i] = top.origins().get(i).from(stored);
        }
    }

    private Fields fields(List<TableColumn> wanted, List<Column> stored, Map<String, Value> partition, String prefix) {
        FieldMatch match = FieldMatch.of(layout, wanted, stored, partition.keySet());
        var fields = new Fields(new ArrayList<>(), new ArrayList<>());
        int unused = stored.size();
        for (int i = 0; i < wanted.size(); i++) {
            TableColumn field = wanted.get(i);
            String name = field.column().name();
            int at = match.positions()[i];
            if (at != FieldMatch.ABSENT) {
                Mapped mapped = map(field, stored.get(at).type(), prefix + name);
                fields.columns().add(field.column().withType(mapped.type()));
                fields.origins().add(new Supply(at, mapped.convert(), ColumnVector.constant(Value.NULL)));
                asStored &= name.equals(stored.get(at).name());
                unused--;
                continue;
            }
            Value constant = partition.get(name);
            if (constant == null) {
                constant = match.strangers().isEmpty() ? field.whenAbsent() : null;
                asStored = false;
            }
            if (constant == null) {
                doesNotFit("it lacks the column " + prefix + name);
            } else {
                fields.columns().add(field.column());
                fields.origins().add(new Supply(FieldMatch.ABSENT, AS_STORED, ColumnVector.constant(constant)));
            }
        }
        fields.columns().addAll(match.strangers());
        asStored &= unused == 0;
        return fields;
    }

    private Mapped map(TableColumn wanted, DataType encoded, String path) {
        DataType stored = Types.decoded(encoded);
        DataType declared = wanted.type();
        DataType element = Types.element(stored);
        if (stored == Simple.NULL) {
            return new Mapped(declared, AS_STORED);
        }
        if (declared instanceof Struct && stored instanceof Struct struct) {
            return wanted.children().isEmpty() ? variant(declared, struct, path) : struct(wanted, struct, path);
        }
        if (declared instanceof ListOf && element != null) {
            Mapped items = map(wanted.children().getFirst(), element, path + "[]");
            return nullable(
                    new ListOf(items.type()), list -> new Value.ListOf(each(((Value.ListOf) list).items(), items)));
        }
        if (declared instanceof MapOf && stored instanceof MapOf map) {
            return entries(wanted, map, path, Value.MapOf.class::cast);
        }
        // Avro's maps have text keys, so Iceberg writes any other map as a list of pairs.
        if (declared instanceof MapOf && element instanceof Struct(List<Column> pair) && isKeyAndValue(pair)) {
            asStored = false;
            var map = new MapOf(pair.getFirst().type(), pair.getLast().type());
            return entries(wanted, map, path, list -> new Value.MapOf(field(list, 0), field(list, 1)));
        }
        if (!Widening.allows(stored, declared) && !layout.widens().test(stored, declared)) {
            String why = path + " is " + encoded + ", and " + declared + " in the table";
            Predicate<BigDecimal> fits = layout.narrows() ? Widening.range(stored, declared) : null;
            if (fits != null) {
                asStored = false;
                return nullable(encoded, value -> narrowed(value, fits, why));
            }
            doesNotFit(why);
            return new Mapped(encoded, AS_STORED);
        }
        UnaryOperator<Value> conversion = Widening.conversion(stored, declared);
        asStored &= conversion == null;
        return conversion == null ? new Mapped(declared, AS_STORED) : nullable(declared, conversion);
    }

    private static Value narrowed(Value value, Predicate<BigDecimal> fits, String types) {
        BigDecimal number =
                value instanceof Value.Int(long whole) ? BigDecimal.valueOf(whole) : ((Value.Decimal) value).value();
        if (!fits.test(number)) {
            throw new UncheckedIOException(new FormatException(
                    FormatException.Code.UNSUPPORTED,
                    "cannot be read as its table's: " + types + ", which cannot hold " + number.toPlainString()));
        }
        return value;
    }

    private Mapped entries(TableColumn wanted, MapOf stored, String path, Function<Value, Value.MapOf> asMap) {
        Mapped keys = map(wanted.children().getFirst(), stored.key(), path + ".key");
        Mapped values = map(wanted.children().getLast(), stored.value(), path + ".value");
        return nullable(new MapOf(keys.type(), values.type()), value -> {
            Value.MapOf entries = asMap.apply(value);
            return new Value.MapOf(each(entries.keys(), keys), each(entries.values(), values));
        });
    }

    private static boolean isKeyAndValue(List<Column> fields) {
        return fields.stream().map(Column::name).toList().equals(List.of("key", "value"));
    }

    private static List<Value> field(Value structs, int position) {
        return ((Value.ListOf) structs)
                .items().stream()
                        .map(item -> ((Value.Struct) item).values().get(position))
                        .toList();
    }

    private Mapped struct(TableColumn wanted, Struct stored, String path) {
        Fields fields = fields(wanted.children(), stored.fields(), Map.of(), path + ".");
        List<String> names = fields.columns().stream().map(Column::name).toList();
        return nullable(new Struct(fields.columns()), value -> {
            Value[] cells = ((Value.Struct) value).values().toArray(Value[]::new);
            return new Value.Struct(
                    names,
                    fields.origins().stream().map(origin -> origin.from(cells)).toList());
        });
    }

    /** A variant is passed on in its encoded form. A shredded one fits the table, but its rows cannot be read. */
    private Mapped variant(DataType declared, Struct stored, String path) {
        if (stored.fields().stream().anyMatch(field -> field.name().equals("typed_value"))) {
            doesNotFit(path + " is a shredded variant");
        }
        return new Mapped(declared, AS_STORED);
    }

    private void doesNotFit(String why) {
        misfit = Objects.requireNonNullElse(misfit, why);
    }

    private static Mapped nullable(DataType type, UnaryOperator<Value> convert) {
        return new Mapped(type, value -> value instanceof Value.Null ? value : convert.apply(value));
    }

    private static List<Value> each(List<Value> values, Mapped mapped) {
        return values.stream().map(mapped.convert()).toList();
    }
}
