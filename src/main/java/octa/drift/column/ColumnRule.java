package octa.drift.column;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a saved schema allows or demands of one column or nested field, beyond its name and type.
 *
 * @param optional a file may lack it, or have it in any position
 * @param otherTypes types that a file may have in place of the column's own, as drift entries spell them
 */
public record ColumnRule(boolean optional, boolean nullable, List<String> aliases, List<String> otherTypes) {
    public static final ColumnRule DEFAULT = new ColumnRule(false, true, List.of(), List.of());

    public ColumnRule asOptional() {
        return new ColumnRule(true, nullable, aliases, otherTypes);
    }

    public ColumnRule withAlias(String alias) {
        return new ColumnRule(optional, nullable, plus(aliases, alias), otherTypes);
    }

    public ColumnRule withOtherType(String type) {
        return new ColumnRule(optional, nullable, aliases, plus(otherTypes, type));
    }

    private static List<String> plus(List<String> list, String item) {
        return Stream.concat(list.stream(), Stream.of(item)).distinct().toList();
    }
}
