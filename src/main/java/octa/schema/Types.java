package octa.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import octa.schema.DataType.Decimal;
import octa.schema.DataType.Dictionary;
import octa.schema.DataType.FixedSizeList;
import octa.schema.DataType.ListOf;
import octa.schema.DataType.MapOf;
import octa.schema.DataType.RunEndEncoded;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Struct;
import octa.schema.DataType.Timestamp;
import octa.schema.DataType.Union;
import org.jspecify.annotations.Nullable;

/** Helpers that take nested and encoded types apart. */
public final class Types {
    private static final Set<String> NAMES_OF_UTC = Set.of("UTC", "Etc/UTC", "Z", "+00:00", "utc");

    private Types() {}

    /** The type of the values, without a dictionary or run-end encoding around it. */
    public static DataType decoded(DataType type) {
        return switch (type) {
            case Dictionary dictionary -> decoded(dictionary.value());
            case RunEndEncoded runs -> decoded(runs.value());
            default -> type;
        };
    }

    /** The element of any kind of list; null for another type. */
    public static @Nullable DataType element(DataType type) {
        return switch (decoded(type)) {
            case ListOf list -> list.element();
            case FixedSizeList list -> list.element();
            default -> null;
        };
    }

    /** The fields of a struct; null for another type. */
    public static @Nullable List<Column> fields(DataType type) {
        return decoded(type) instanceof Struct struct ? struct.fields() : null;
    }

    /** The type of a struct's field or a union's member, or of a map's values; the null type if there is none. */
    public static DataType field(DataType type, String name) {
        List<Column> fields = decoded(type) instanceof Union union ? union.members() : fields(type);
        for (Column field : fields == null ? List.<Column>of() : fields) {
            if (field.name().equals(name)) {
                return decoded(field.type());
            }
        }
        return decoded(type) instanceof MapOf map ? decoded(map.value()) : Simple.NULL;
    }

    /** A copy of the type with {@code change} applied to each element, field, member, key and value type. */
    public static DataType mapChildren(DataType type, UnaryOperator<DataType> change) {
        return switch (type) {
            case ListOf list -> new ListOf(list.layout(), change.apply(list.element()));
            case FixedSizeList list -> new FixedSizeList(change.apply(list.element()), list.size());
            case MapOf map -> new MapOf(change.apply(map.key()), change.apply(map.value()));
            case Struct struct -> new Struct(mapColumns(struct.fields(), change));
            case Union union -> new Union(union.dense(), mapColumns(union.members(), change));
            case Dictionary dictionary -> new Dictionary(dictionary.index(), change.apply(dictionary.value()));
            case RunEndEncoded runs -> new RunEndEncoded(runs.runEnds(), change.apply(runs.value()));
            default -> type;
        };
    }

    /** Whether the two hold the same values, and differ at most in how they store them. */
    public static boolean sameValues(DataType one, DataType other) {
        return plain(one).equals(plain(other));
    }

    /** A canonical form, which is equal for types that differ only in how they store their values. */
    static DataType plain(DataType type) {
        return switch (mapChildren(decoded(type), Types::plain)) {
            case Simple.LARGE_UTF8, Simple.UTF8_VIEW -> Simple.UTF8;
            case Simple.LARGE_BINARY, Simple.BINARY_VIEW -> Simple.BINARY;
            case ListOf list -> new ListOf(list.element());
            case Union union -> new Union(true, union.members());
            case Decimal decimal -> new Decimal(256, decimal.precision(), decimal.scale());
            case Timestamp time
            when time.zone() != null && NAMES_OF_UTC.contains(time.zone()) -> new Timestamp(time.unit(), "UTC");
            case DataType other -> other;
        };
    }

    private static List<Column> mapColumns(List<Column> columns, UnaryOperator<DataType> change) {
        List<Column> changed = new ArrayList<>(columns.size());
        for (Column column : columns) {
            changed.add(column.withType(change.apply(column.type())));
        }
        return changed;
    }
}
