package octa.drift.explain;

import java.util.Collection;
import java.util.Optional;
import java.util.function.Predicate;
import octa.schema.DataType;
import octa.schema.DataType.Decimal;
import octa.schema.DataType.Unit;
import octa.schema.Promotion;
import octa.schema.Typed;
import octa.schema.Types;

/** {@link Promotion}, within the limits that loaders have. */
public final class CommonTypes {
    /** The widest decimal of Spark, DuckDB, Trino, Delta and Iceberg. */
    public static final int MAX_DECIMAL_DIGITS = 38;

    private CommonTypes() {}

    /** For the types of one column. Empty if there is none, or if decimals would have to widen past 38 digits. */
    public static Optional<DataType> of(Collection<Typed> types) {
        return Promotion.common(types)
                .filter(common -> !holds(common, CommonTypes::isTooWide) || !widens(types, common));
    }

    /** True if the type is, or has inside it, a timestamp or duration in nanoseconds. */
    static boolean holdsNanoseconds(DataType type) {
        return holds(
                type,
                part -> (part instanceof DataType.Timestamp time && time.unit() == Unit.NANOSECOND)
                        || (part instanceof DataType.Duration length && length.unit() == Unit.NANOSECOND));
    }

    private static boolean isTooWide(DataType type) {
        return type instanceof Decimal decimal && decimal.precision() > MAX_DECIMAL_DIGITS;
    }

    /** A wide decimal that every file already has is not drift's doing. Structs and lists are judged by their parts. */
    private static boolean widens(Collection<Typed> types, DataType common) {
        if (Types.fields(common) != null || Types.element(common) != null) {
            return TypeIndex.of(types).parts().stream().anyMatch(part -> !part.hasCommonType());
        }
        return types.stream()
                .map(Typed::type)
                .anyMatch(type -> Types.decoded(type) != DataType.Simple.NULL && !Types.sameValues(type, common));
    }

    private static boolean holds(DataType type, Predicate<DataType> test) {
        boolean[] found = {test.test(type)};
        Types.mapChildren(type, child -> {
            found[0] = found[0] || holds(child, test);
            return child;
        });
        return found[0];
    }
}
