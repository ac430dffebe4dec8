package octa.format.support;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import octa.schema.Column;
import octa.schema.DataType;

/** Random schemas for the property tests. Each format adds the types that only it has. */
public final class RandomColumns {
    private RandomColumns() {}

    public static Arbitrary<String> anyName() {
        return Arbitraries.strings()
                .withChars("abzAZ_09 .,:()'\"`é名")
                .ofMinLength(1)
                .ofMaxLength(8);
    }

    /** The leaves, nested up to three deep in lists, structs, maps and the format's other containers. */
    public static Arbitrary<List<Column>> of(
            Arbitrary<String> names,
            Arbitrary<DataType> leaves,
            Arbitrary<DataType> keys,
            Function<Arbitrary<DataType>, List<Arbitrary<DataType>>> otherContainers) {
        Arbitrary<DataType> types = leaves;
        for (int depth = 0; depth < 3; depth++) {
            var choices = new ArrayList<>(otherContainers.apply(types));
            choices.add(types.map(DataType.ListOf::new));
            choices.add(fields(names, types).map(DataType.Struct::new));
            choices.add(Combinators.combine(keys, types).as(DataType.MapOf::new));
            types = Arbitraries.oneOf(leaves, Arbitraries.oneOf(List.copyOf(choices)));
        }
        return fields(names, types);
    }

    public static Arbitrary<List<Column>> fields(Arbitrary<String> names, Arbitrary<DataType> types) {
        return Combinators.combine(names, types)
                .as(Column::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(5)
                .uniqueElements(Column::name);
    }

    public static Arbitrary<DataType> decimals(int maxPrecision) {
        return Arbitraries.integers()
                .between(1, maxPrecision)
                .flatMap(digits -> Arbitraries.integers()
                        .between(0, digits)
                        .map(scale -> new DataType.Decimal(digits > 38 ? 256 : 128, digits, scale)));
    }

    /** An Int32 inside this many lists. */
    public static DataType lists(int depth) {
        return depth == 0 ? DataType.Simple.INT32 : new DataType.ListOf(lists(depth - 1));
    }

    public static List<Column> integers(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Column("c" + i, DataType.Simple.INT32))
                .toList();
    }

    public static List<String> spelled(List<Column> columns) {
        return columns.stream().map(Column::toString).toList();
    }
}
