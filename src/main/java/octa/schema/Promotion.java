package octa.schema;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import octa.schema.DataType.Dictionary;
import octa.schema.DataType.FixedSizeBinary;
import octa.schema.DataType.FixedSizeList;
import octa.schema.DataType.ListLayout;
import octa.schema.DataType.ListOf;
import octa.schema.DataType.MapOf;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Struct;
import octa.schema.DataType.Time;
import octa.schema.DataType.Timestamp;
import octa.schema.DataType.Union;
import octa.schema.DataType.Unit;

/**
 * Finds the type that holds the values of several others without loss.
 *
 * <p>It takes them all at once, because promoting in pairs depends on the order: Int32 and UInt32 give Int64, which no
 * float holds, yet Float64 holds both. Only the order of a struct's fields follows the input: they come as first seen.
 */
public final class Promotion {
    private static final Set<DataType> TEXT = Set.of(Simple.UTF8, Simple.LARGE_UTF8, Simple.UTF8_VIEW);
    private static final Set<DataType> BYTES = Set.of(Simple.BINARY, Simple.LARGE_BINARY, Simple.BINARY_VIEW);

    private Promotion() {}

    /** Empty if there is no such type. */
    public static Optional<DataType> common(Collection<Typed> types) {
        List<Typed> known = types.stream()
                .filter(typed -> Types.decoded(typed.type()) != Simple.NULL)
                .distinct()
                .toList();
        if (known.isEmpty()) {
            return Optional.of(Simple.NULL);
        }
        DataType first = known.getFirst().type();
        if (all(known, first::equals)) {
            return Optional.of(first);
        }
        if (all(known, Dictionary.class::isInstance)) {
            DataType index =
                    common(parts(known, Dictionary.class, Dictionary::index)).orElse(Simple.INT64);
            return common(parts(known, Dictionary.class, Dictionary::value)).map(value -> new Dictionary(index, value));
        }
        List<Typed> decoded = known.stream()
                .map(typed -> typed.with(Types.decoded(typed.type())))
                .toList();
        return decoded.equals(known) ? ofDifferent(known) : common(decoded);
    }

    private static Optional<DataType> ofDifferent(List<Typed> types) {
        if (all(types, TEXT::contains)) {
            return Optional.of(any(types, Simple.LARGE_UTF8::equals) ? Simple.LARGE_UTF8 : Simple.UTF8);
        }
        if (all(types, type -> BYTES.contains(type) || type instanceof FixedSizeBinary)) {
            return Optional.of(any(types, Simple.LARGE_BINARY::equals) ? Simple.LARGE_BINARY : Simple.BINARY);
        }
        if (all(types, type -> type == Simple.DATE32 || type == Simple.DATE64)) {
            return Optional.of(Simple.DATE64);
        }
        if (all(types, Time.class::isInstance)) {
            return Optional.of(new Time(finest(types, Time.class, Time::unit)));
        }
        if (all(types, DataType.Duration.class::isInstance)) {
            return Optional.of(new DataType.Duration(finest(types, DataType.Duration.class, DataType.Duration::unit)));
        }
        if (any(types, Timestamp.class::isInstance)) {
            return ofTimestamps(types);
        }
        if (all(types, type -> type instanceof ListOf || type instanceof FixedSizeList)) {
            return ofLists(types);
        }
        if (all(types, Struct.class::isInstance)) {
            return ofFields(types, Struct.class, Struct::fields).map(Struct::new);
        }
        if (all(types, Union.class::isInstance)) {
            return ofUnions(types);
        }
        if (all(types, MapOf.class::isInstance)) {
            return common(parts(types, MapOf.class, MapOf::key))
                    .flatMap(key ->
                            common(parts(types, MapOf.class, MapOf::value)).map(value -> new MapOf(key, value)));
        }
        return NumberPromotion.common(types);
    }

    /** An inferred date counts as a timestamp without a zone, as it would among timestamps in one file. */
    private static Optional<DataType> ofTimestamps(List<Typed> types) {
        List<Typed> times = types.stream()
                .map(typed -> typed.inferred() && typed.type() == Simple.DATE32
                        ? typed.with(new Timestamp(Unit.SECOND, null))
                        : typed)
                .toList();
        if (!all(times, Timestamp.class::isInstance)) {
            return Optional.empty();
        }
        Unit unit = finest(times, Timestamp.class, Timestamp::unit);
        List<DataType> zones = only(times, Timestamp.class)
                .<DataType>map(time -> new Timestamp(unit, time.zone()))
                .distinct()
                .toList();
        List<DataType> meant = zones.size() == 1
                ? zones
                : zones.stream().map(Types::plain).distinct().toList();
        return meant.size() == 1 ? Optional.of(meant.getFirst()) : Optional.empty();
    }

    private static Optional<DataType> ofLists(List<Typed> types) {
        List<Typed> elements = new ArrayList<>();
        Set<DataType> shells = new HashSet<>();
        for (Typed typed : types) {
            elements.add(typed.with(Objects.requireNonNull(Types.element(typed.type()))));
            shells.add(Types.mapChildren(typed.type(), _ -> Simple.NULL));
        }
        boolean large = only(types, ListOf.class)
                .anyMatch(
                        list -> list.layout() == ListLayout.LARGE_LIST || list.layout() == ListLayout.LARGE_LIST_VIEW);
        return common(elements)
                .map(element -> shells.size() == 1
                        ? Types.mapChildren(types.getFirst().type(), _ -> element)
                        : new ListOf(large ? ListLayout.LARGE_LIST : ListLayout.LIST, element));
    }

    /** A union value refers to its member by position, so the unions need the same members in the same order. */
    private static Optional<DataType> ofUnions(List<Typed> types) {
        long lineUps = only(types, Union.class)
                .map(union -> union.members().stream().map(Column::name).toList())
                .distinct()
                .count();
        boolean dense = only(types, Union.class).anyMatch(Union::dense);
        return lineUps > 1
                ? Optional.empty()
                : ofFields(types, Union.class, Union::members).map(members -> new Union(dense, members));
    }

    private static <T> Optional<List<Column>> ofFields(
            List<Typed> types, Class<T> kind, Function<T, List<Column>> fields) {
        Map<ColumnKey, List<Typed>> byName = new LinkedHashMap<>();
        for (Typed typed : types) {
            ColumnKey.index(fields.apply(kind.cast(typed.type())))
                    .forEach((key, field) ->
                            byName.computeIfAbsent(key, _ -> new ArrayList<>()).add(typed.with(field.type())));
        }
        List<Column> promoted = new ArrayList<>();
        for (Map.Entry<ColumnKey, List<Typed>> field : byName.entrySet()) {
            Optional<DataType> type = common(field.getValue());
            if (type.isEmpty()) {
                return Optional.empty();
            }
            promoted.add(new Column(field.getKey().name(), type.get()));
        }
        return Optional.of(promoted);
    }

    private static <T> Unit finest(List<Typed> types, Class<T> kind, Function<T, Unit> unit) {
        return only(types, kind).map(unit).max(Comparator.naturalOrder()).orElseThrow();
    }

    private static <T> List<Typed> parts(List<Typed> types, Class<T> kind, Function<T, DataType> part) {
        return types.stream()
                .map(typed -> typed.with(part.apply(kind.cast(typed.type()))))
                .toList();
    }

    private static <T> Stream<T> only(List<Typed> types, Class<T> kind) {
        return types.stream().map(Typed::type).filter(kind::isInstance).map(kind::cast);
    }

    private static boolean all(List<Typed> types, Predicate<DataType> test) {
        return types.stream().map(Typed::type).allMatch(test);
    }

    private static boolean any(List<Typed> types, Predicate<DataType> test) {
        return types.stream().map(Typed::type).anyMatch(test);
    }
}
