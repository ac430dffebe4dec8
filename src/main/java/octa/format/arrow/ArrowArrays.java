package octa.format.arrow;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import octa.format.ColumnVector;
import octa.format.FormatException;
import octa.format.Value;
import octa.format.support.Refusals;
import octa.format.support.UnionMembers;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Union;

/** Reads the arrays of one record batch, each as a function from a position to the value there. */
final class ArrowArrays {
    private final BatchBuffers buffers;
    private final Map<Long, List<Value>> dictionaries;

    ArrowArrays(BatchBuffers buffers, Map<Long, List<Value>> dictionaries) {
        this.buffers = buffers;
        this.dictionaries = dictionaries;
    }

    /** The types of a field's children. */
    static List<DataType> children(DataType type) {
        return switch (type) {
            case DataType.ListOf list -> List.of(list.element());
            case DataType.FixedSizeList list -> List.of(list.element());
            case DataType.MapOf map ->
                List.of(new DataType.Struct(List.of(new Column("key", map.key()), new Column("value", map.value()))));
            case DataType.Struct struct ->
                struct.fields().stream().map(Column::type).toList();
            case DataType.Union union ->
                union.members().stream().map(Column::type).toList();
            case DataType.RunEndEncoded runs -> List.of(runs.runEnds(), runs.value());
            default -> List.of();
        };
    }

    IntFunction<Value> column(Field field, DataType type, int rows) throws FormatException {
        return array(field, type, columnNode(rows));
    }

    /** The same, to be read some rows at a time. */
    ArrowVectors.Source vectors(Field field, DataType type, int rows) throws FormatException {
        FieldNode node = columnNode(rows);
        ArrowVectors.Source direct = ArrowVectors.of(type, node, buffers);
        if (direct != null) {
            return direct;
        }
        IntFunction<Value> array = array(field, type, node);
        return (from, size) -> new ColumnVector.Values(
                IntStream.range(from, from + size).mapToObj(array).toArray(Value[]::new));
    }

    private FieldNode columnNode(int rows) throws FormatException {
        FieldNode node = buffers.nextNode();
        if (node.length() != rows) {
            throw Refusals.corrupt("a column is not as long as its batch");
        }
        return node;
    }

    private IntFunction<Value> array(Field field, DataType type, FieldNode node) throws FormatException {
        boolean hasValidity = type instanceof DataType.Union
                ? buffers.unionsHaveValidity()
                : type != Simple.NULL && !(type instanceof DataType.RunEndEncoded);
        ByteBuffer validity = hasValidity ? buffers.next() : null;
        ByteBuffer valid = node.nullCount() == 0 ? null : validity;
        int length = Math.toIntExact(node.length());
        IntFunction<Value> values = values(field, type, length);
        return at -> {
            Objects.checkIndex(at, length);
            return valid == null || ArrowScalars.bit(valid, at) ? values.apply(at) : Value.NULL;
        };
    }

    private IntFunction<Value> values(Field field, DataType type, int length) throws FormatException {
        return switch (type) {
            case DataType.Dictionary dictionary -> {
                IntFunction<Value> indexes = ArrowScalars.of(dictionary.index(), buffers);
                List<Value> values =
                        dictionaries.getOrDefault(field.dictionary().id(), List.of());
                yield at -> values.get(index(indexes.apply(at)));
            }
            case DataType.ListOf list -> list(field, type, list.layout());
            case DataType.FixedSizeList list -> {
                IntFunction<Value> items = childArrays(field, type).getFirst();
                yield at -> slice(items, Math.multiplyExact(at, list.size()), list.size());
            }
            case DataType.MapOf _ -> {
                IntFunction<Value> entries = list(field, type, DataType.ListLayout.LIST);
                yield at -> map((Value.ListOf) entries.apply(at));
            }
            case DataType.Struct struct -> {
                List<String> names = struct.fields().stream().map(Column::name).toList();
                List<IntFunction<Value>> fields = childArrays(field, type);
                yield at -> new Value.Struct(
                        names, fields.stream().map(child -> child.apply(at)).toList());
            }
            case DataType.Union union -> union(field, union);
            case DataType.RunEndEncoded _ -> runs(childArrays(field, type), length);
            default -> ArrowScalars.of(type, buffers);
        };
    }

    private List<IntFunction<Value>> childArrays(Field field, DataType type) throws FormatException {
        List<IntFunction<Value>> arrays = new ArrayList<>();
        for (DataType child : children(type)) {
            arrays.add(array(field.children(arrays.size()), child, buffers.nextNode()));
        }
        return arrays;
    }

    private IntFunction<Value> list(Field field, DataType type, DataType.ListLayout layout) throws FormatException {
        boolean large = layout == DataType.ListLayout.LARGE_LIST || layout == DataType.ListLayout.LARGE_LIST_VIEW;
        boolean view = layout == DataType.ListLayout.LIST_VIEW || layout == DataType.ListLayout.LARGE_LIST_VIEW;
        IntUnaryOperator starts = ArrowScalars.offsets(buffers.next(), large);
        IntUnaryOperator sizes = view
                ? ArrowScalars.offsets(buffers.next(), large)
                : at -> starts.applyAsInt(at + 1) - starts.applyAsInt(at);
        IntFunction<Value> items = childArrays(field, type).getFirst();
        return at -> slice(items, starts.applyAsInt(at), sizes.applyAsInt(at));
    }

    private IntFunction<Value> union(Field field, DataType.Union type) throws FormatException {
        ByteBuffer kinds = buffers.next();
        IntUnaryOperator places = type.dense() ? ArrowScalars.offsets(buffers.next(), false) : at -> at;
        var details = (Union) field.type(new Union());
        Map<Integer, IntFunction<Value>> members = new HashMap<>();
        List<IntFunction<Value>> arrays = childArrays(field, type);
        for (int i = 0; i < arrays.size(); i++) {
            IntFunction<Value> array = arrays.get(i);
            UnaryOperator<Value> naming = UnionMembers.naming(type.members(), i);
            members.put(details.typeIdsLength() == 0 ? i : details.typeIds(i), at -> naming.apply(array.apply(at)));
        }
        return at -> Objects.requireNonNull(members.get((int) kinds.get(at))).apply(places.applyAsInt(at));
    }

    /** The first child holds the position at which each run ends, and the second its value. */
    private static IntFunction<Value> runs(List<IntFunction<Value>> children, int length) {
        var runs = new TreeMap<Integer, Value>();
        for (int run = 0, start = 0; start < length; run++) {
            runs.put(start, children.getLast().apply(run));
            start = index(children.getFirst().apply(run));
        }
        return at -> Objects.requireNonNull(runs.floorEntry(at)).getValue();
    }

    private static Value.ListOf slice(IntFunction<Value> items, int start, int size) {
        Objects.checkFromIndexSize(start, size, Integer.MAX_VALUE);
        var values = new ArrayList<Value>();
        for (int at = start; at < start + size; at++) {
            values.add(items.apply(at));
        }
        return new Value.ListOf(values);
    }

    private static Value map(Value.ListOf entries) {
        List<List<Value>> pairs = entries.items().stream()
                .map(entry -> ((Value.Struct) entry).values())
                .toList();
        return new Value.MapOf(
                pairs.stream().map(List::getFirst).toList(),
                pairs.stream().map(List::getLast).toList());
    }

    private static int index(Value number) {
        return Math.toIntExact(((Value.Int) number).value());
    }
}
