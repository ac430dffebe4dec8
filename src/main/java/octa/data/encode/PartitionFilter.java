package octa.data.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import octa.data.cell.ValueText;
import octa.data.model.Role;
import octa.data.rule.Condition;
import octa.data.rule.Rules;
import octa.format.Value;
import octa.format.infer.NumberText;
import octa.format.infer.TimeText;
import octa.schema.DataType.Simple;

/**
 * Says which partitions cannot hold a row that meets the conditions. It is asked before any file is opened, and so before
 * a column's reading is known: it rules a partition out only if every reading would.
 */
public record PartitionFilter(Rules rules, Role side) implements Predicate<Map<String, Value>> {
    private static final Pattern BOOLEAN = Pattern.compile("(?i)true|false|t|f|yes|no|y|n");

    /** True if the partition must be read. */
    @Override
    public boolean test(Map<String, Value> partition) {
        for (Condition condition : rules.where()) {
            String name = side == Role.NEW
                    ? rules.renames().getOrDefault(condition.column(), condition.column())
                    : condition.column();
            for (var entry : partition.entrySet()) {
                if (rules.fold(entry.getKey()).equals(rules.fold(name)) && !mayHold(condition, entry.getValue())) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean mayHold(Condition condition, Value value) {
        Condition.Operator operator = condition.operator();
        String text = switch (value) {
            case Value.Written _, Value.Text _, Value.Int _, Value.Decimal _, Value.Date _ ->
                Objects.requireNonNull(ValueText.of(value, Simple.NULL));
            default -> "";
        };
        if (value instanceof Value.Null) {
            return operator == Condition.Operator.IS_NULL;
        }
        if (text.isBlank() || !operator.takesValue()) {
            return text.isBlank() || operator == Condition.Operator.IS_NOT_NULL;
        }
        byte[] own = text.getBytes(UTF_8);
        byte[] wanted = condition.value().getBytes(UTF_8);
        boolean asText = operator.holds(Arrays.compareUnsigned(own, wanted));
        BigDecimal number = CellCondition.number(new NumberText(), own, 0, own.length);
        BigDecimal wantedNumber = CellCondition.number(new NumberText(), wanted, 0, wanted.length);
        if (number != null && wantedNumber != null) {
            return operator.holds(number.compareTo(wantedNumber)) || (condition.quoted() && asText);
        }
        BigDecimal time = CellCondition.time(new TimeText(), own, 0, own.length);
        BigDecimal wantedTime = CellCondition.time(new TimeText(), wanted, 0, wanted.length);
        if (time != null && wantedTime != null) {
            return operator.holds(time.compareTo(wantedTime));
        }
        if (Arrays.equals(own, wanted)) {
            return asText;
        }
        // Other spellings may yet be equal, or be ordered otherwise, as booleans, times or under --trim and
        // --fold-case.
        return asText
                || operator != Condition.Operator.EQUAL
                || !isWord(text)
                || !isWord(condition.value())
                || fold(text).equals(fold(condition.value()));
    }

    private static boolean isWord(String text) {
        return !text.isBlank()
                && Character.isLetter(text.strip().charAt(0))
                && !BOOLEAN.matcher(text.strip()).matches();
    }

    private static String fold(String text) {
        return text.strip().toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }
}
