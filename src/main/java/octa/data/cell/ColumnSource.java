package octa.data.cell;

import octa.data.model.Role;
import octa.schema.DataType;
import octa.schema.Types;

/**
 * A column, or something inside one, as some files of one side have it.
 *
 * @param inferred true if the type was worked out from text
 * @param emptyIsNull true if the format writes null and the empty string alike
 */
public record ColumnSource(Role side, DataType type, boolean inferred, boolean emptyIsNull) {
    /** Something inside this column. */
    ColumnSource inner(DataType part) {
        return new ColumnSource(side, Types.decoded(part), inferred, false);
    }
}
