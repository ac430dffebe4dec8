package octa.schema;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import octa.schema.DataType.Decimal;
import octa.schema.DataType.Dictionary;
import octa.schema.DataType.FixedSizeBinary;
import octa.schema.DataType.FixedSizeList;
import octa.schema.DataType.ListLayout;
import octa.schema.DataType.ListOf;
import octa.schema.DataType.MapOf;
import octa.schema.DataType.RunEndEncoded;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Struct;
import octa.schema.DataType.Time;
import octa.schema.DataType.Timestamp;
import octa.schema.DataType.Union;
import octa.schema.DataType.Unit;

/** Random types of every kind. */
public final class AnyType {
    private AnyType() {}

    public static Arbitrary<DataType> leaf() {
        Arbitrary<Unit> units = Arbitraries.of(Unit.class);
        return Arbitraries.<DataType>oneOf(
                Arbitraries.of(Simple.class),
                Arbitraries.of(Simple.class),
                Arbitraries.integers().between(0, 20).map(FixedSizeBinary::new),
                decimals(),
                units.map(Time::new),
                units.map(DataType.Duration::new),
                timestamps(Arbitraries.of("UTC", "+00:00", "Europe/Paris", "a\")\\")));
    }

    public static Arbitrary<DataType> decimals() {
        return Combinators.combine(
                        Arbitraries.of(128, 256),
                        Arbitraries.integers().between(1, 38),
                        Arbitraries.integers().between(-3, 38))
                .as(Decimal::new);
    }

    public static Arbitrary<DataType> timestamps(Arbitrary<String> zones) {
        return Combinators.combine(Arbitraries.of(Unit.class), zones.injectNull(0.1))
                .as(Timestamp::new);
    }

    /** Names that would confuse a careless parser. */
    public static Arbitrary<String> names() {
        return Arbitraries.strings().withChars("ab :,()\"\\\n\t\0é\ud83d").ofMaxLength(4);
    }

    public static Arbitrary<DataType> nested(int depth) {
        if (depth == 0) {
            return leaf();
        }
        Arbitrary<DataType> inner = nested(depth - 1);
        Arbitrary<List<Column>> fields =
                Combinators.combine(names(), inner).as(Column::new).list().ofMaxSize(3);
        return Arbitraries.<DataType>oneOf(
                leaf(),
                Combinators.combine(Arbitraries.of(ListLayout.class), inner).as(ListOf::new),
                inner.map(element -> new FixedSizeList(element, 3)),
                Combinators.combine(inner, inner).as(MapOf::new),
                inner.map(value -> new Dictionary(Simple.INT32, value)),
                inner.map(value -> new RunEndEncoded(Simple.INT16, value)),
                fields.map(Struct::new),
                Combinators.combine(Arbitraries.of(true, false), fields).as(Union::new));
    }
}
