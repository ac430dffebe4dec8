package octa.format.support;

import java.util.List;
import java.util.function.UnaryOperator;
import octa.format.Value;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.Types;

/** How the value of a union is given. */
public final class UnionMembers {
    private UnionMembers() {}

    /** Where two members could hold equal values, a value is a struct whose one field names its member. */
    public static UnaryOperator<Value> naming(List<Column> members, int place) {
        Column member = members.get(place);
        if (members.stream()
                        .filter(other -> sort(other.type()).equals(sort(member.type())))
                        .count()
                < 2) {
            return UnaryOperator.identity();
        }
        boolean repeats = members.stream()
                        .filter(other -> other.name().equals(member.name()))
                        .count()
                > 1;
        List<String> name = List.of(repeats ? member.name() + " " + place : member.name());
        return value -> value instanceof Value.Null ? value : new Value.Struct(name, List.of(value));
    }

    /** Values of two sorts are never equal. */
    private static String sort(DataType type) {
        return switch (Types.decoded(type)) {
            case Simple.NULL, Simple.BOOLEAN -> type.toString();
            case Simple.UTF8, Simple.LARGE_UTF8, Simple.UTF8_VIEW -> "string";
            case Simple.BINARY, Simple.LARGE_BINARY, Simple.BINARY_VIEW -> "string";
            case DataType.FixedSizeBinary _ -> "string";
            case Simple.DATE32, Simple.DATE64 -> "time";
            case DataType.Timestamp _, DataType.Time _, DataType.Duration _ -> "time";
            case Simple _, DataType.Decimal _ -> "number";
            default -> "nested";
        };
    }
}
