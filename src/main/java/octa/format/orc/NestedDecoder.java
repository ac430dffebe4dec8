package octa.format.orc;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import octa.format.ColumnVector;
import octa.format.Value;
import octa.format.support.Limits;
import octa.format.support.UnionMembers;
import octa.schema.Column;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.BitFieldReader;
import org.apache.orc.impl.IntegerReader;
import org.apache.orc.impl.RunLengthByteReader;
import org.jspecify.annotations.Nullable;

/** A column of lists, maps, structs or unions. */
final class NestedDecoder extends ColumnDecoder {
    /** About what a value takes in memory, beside its bytes. */
    private static final int VALUE_BYTES = 64;

    @FunctionalInterface
    private interface Assembly {
        Value next() throws IOException;
    }

    private final Assembly assembly;
    private Value[] values = new Value[0];

    private NestedDecoder(@Nullable BitFieldReader present, Assembly assembly) {
        super(present);
        this.assembly = assembly;
    }

    static ColumnDecoder list(Stripe stripe, int column, ColumnDecoder items) throws IOException {
        IntegerReader lengths = stripe.integers(column, OrcProto.Stream.Kind.LENGTH, false);
        return new NestedDecoder(stripe.present(column), () -> new Value.ListOf(take(stripe, items, lengths.next())));
    }

    static ColumnDecoder map(Stripe stripe, int column, ColumnDecoder keys, ColumnDecoder values) throws IOException {
        IntegerReader lengths = stripe.integers(column, OrcProto.Stream.Kind.LENGTH, false);
        return new NestedDecoder(stripe.present(column), () -> {
            long length = lengths.next();
            return new Value.MapOf(take(stripe, keys, length), take(stripe, values, length));
        });
    }

    static ColumnDecoder struct(Stripe stripe, int column, List<Column> declared, List<ColumnDecoder> fields)
            throws IOException {
        List<String> names = declared.stream().map(Column::name).toList();
        return new NestedDecoder(stripe.present(column), () -> {
            stripe.spend((long) VALUE_BYTES * fields.size());
            List<Value> values = new ArrayList<>(fields.size());
            for (ColumnDecoder field : fields) {
                values.add(field.next());
            }
            return new Value.Struct(names, values);
        });
    }

    static ColumnDecoder union(Stripe stripe, int column, List<Column> declared, List<ColumnDecoder> members)
            throws IOException {
        var tags = new RunLengthByteReader(stripe.stream(column, OrcProto.Stream.Kind.DATA));
        // A tag is one byte.
        List<UnaryOperator<Value>> naming = IntStream.range(0, Math.min(members.size(), 1 << Byte.SIZE))
                .mapToObj(place -> UnionMembers.naming(declared, place))
                .toList();
        return new NestedDecoder(stripe.present(column), () -> {
            int tag = Byte.toUnsignedInt(tags.next());
            return naming.get(tag).apply(members.get(tag).next());
        });
    }

    private static List<Value> take(Stripe stripe, ColumnDecoder from, long count) throws IOException {
        stripe.spend((long) VALUE_BYTES * Limits.block(count));
        List<Value> items = new ArrayList<>((int) count);
        while (items.size() < count) {
            items.add(from.next());
        }
        return items;
    }

    @Override
    Value value() throws IOException {
        return assembly.next();
    }

    @Override
    void allocate(int rows) {
        values = new Value[rows];
        Arrays.fill(values, Value.NULL);
    }

    @Override
    void fill(int row) throws IOException {
        values[row] = assembly.next();
    }

    @Override
    ColumnVector vector(int size, boolean @Nullable [] nulls) {
        return new ColumnVector.Values(values);
    }
}
