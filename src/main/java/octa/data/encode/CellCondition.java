package octa.data.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.Arrays;
import octa.data.cell.CellKind;
import octa.data.cell.CellValue;
import octa.data.rule.Condition;
import octa.error.OctaException;
import octa.format.infer.NumberText;
import octa.format.infer.TimeText;
import org.jspecify.annotations.Nullable;

/** One condition, as a test of canonical cells. Text that spells a number or a date is compared as one, if the value is. */
final class CellCondition {
    private final Condition condition;
    private final CellValue value;
    private final @Nullable BigDecimal asNumber;
    private final @Nullable BigDecimal asTime;
    private final NumberText numbers = new NumberText();
    private final TimeText times = new TimeText();

    /** {@code value} is the condition's, read as a cell of the column. */
    CellCondition(Condition condition, CellValue value) {
        this.condition = condition;
        this.value = value;
        byte[] typed = condition.value().getBytes(UTF_8);
        this.asNumber = condition.quoted() ? null : number(numbers, typed, 0, typed.length);
        this.asTime = time(times, typed, 0, typed.length);
    }

    /** As in SQL, a null meets no condition but {@code is null}. */
    boolean holds(CellValue cell) {
        Condition.Operator operator = condition.operator();
        return cell.isNull()
                ? operator == Condition.Operator.IS_NULL
                : operator.holds(operator.takesValue() ? order(cell) : 0);
    }

    private int order(CellValue cell) {
        if (cell.isString()) {
            return textOrder(cell);
        }
        if (cell.kind == value.kind
                && (cell.kind == CellKind.INTEGER
                        || cell.kind == CellKind.BOOLEAN
                        || cell.kind >= CellKind.TIMESTAMP)) {
            return cell.word != value.word
                    ? Long.compare(cell.word, value.word)
                    : Integer.compare(cell.extra, value.extra);
        }
        if (!isNumeric(cell) || !isNumeric(value)) {
            String holds = isNumeric(cell)
                    ? "numbers"
                    : cell.kind == CellKind.BOOLEAN
                            ? "booleans"
                            : cell.kind == CellKind.NESTED ? "nested values" : "dates or times";
            throw new OctaException("where '" + condition + "': " + condition.column() + " holds " + holds + ", and '"
                    + condition.value() + "' is not one");
        }
        int order = Double.compare(cell.toDouble(), value.toDouble());
        return order != 0 || !cell.isNumber() || !value.isNumber()
                ? order
                : cell.exact().compareTo(value.exact());
    }

    private static boolean isNumeric(CellValue cell) {
        return cell.isNumber() || cell.kind == CellKind.NOT_FINITE;
    }

    private int textOrder(CellValue cell) {
        BigDecimal number = asNumber == null ? null : number(numbers, cell.bytes, cell.from, cell.to);
        if (number != null) {
            return number.compareTo(asNumber);
        }
        BigDecimal time = asTime == null ? null : time(times, cell.bytes, cell.from, cell.to);
        if (time != null) {
            return time.compareTo(asTime);
        }
        byte[] text = value.isString() ? value.bytes : condition.value().getBytes(UTF_8);
        return Arrays.compareUnsigned(cell.bytes, cell.from, cell.to, text, 0, text.length);
    }

    /** Null unless the text is a finite number with a decimal point. */
    static @Nullable BigDecimal number(NumberText parser, byte[] bytes, int from, int to) {
        if (from == to || (parser.parsePadded(bytes, from, to) & NumberText.POINT) == 0) {
            return null;
        }
        parser.read(false);
        return parser.big;
    }

    /** The seconds of a date or timestamp. Null unless it has no zone and its day and month are clear. */
    static @Nullable BigDecimal time(TimeText parser, byte[] bytes, int from, int to) {
        return parser.parse(bytes, from, to) == TimeText.LOCAL
                ? BigDecimal.valueOf(parser.seconds(false)).add(BigDecimal.valueOf(parser.nano, 9))
                : null;
    }
}
