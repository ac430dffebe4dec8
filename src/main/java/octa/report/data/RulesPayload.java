package octa.report.data;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import octa.data.rule.Condition;
import octa.data.rule.Rules;
import octa.data.rule.Tolerance;
import org.jspecify.annotations.Nullable;

/** The rules of a comparison, under the names of their MCP arguments. */
@RegisterForReflection
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record RulesPayload(
        List<String> key,
        @Nullable Double tolerance,
        @Nullable Double absTolerance,
        List<String> tolerances,
        List<String> absTolerances,
        List<String> rename,
        boolean ignoreCase,
        List<String> columns,
        List<String> ignoreColumns,
        List<String> trim,
        List<String> foldCase,
        List<String> where,
        List<String> types,
        @Nullable String timeZone,
        boolean emptyIsNull,
        @Nullable String decimalMark,
        @Nullable String dateOrder) {
    static RulesPayload of(Rules rules) {
        return new RulesPayload(
                rules.key(),
                general(rules, false),
                general(rules, true),
                named(rules, false),
                named(rules, true),
                pairs(rules.renames()),
                rules.ignoreCase(),
                rules.columns(),
                rules.ignoreColumns(),
                rules.trim(),
                rules.foldCase(),
                rules.where().stream().map(Condition::toString).toList(),
                pairs(rules.types()),
                rules.timeZone() == null ? null : rules.timeZone().getId(),
                rules.emptyIsNull(),
                rules.decimalComma() == null ? null : rules.decimalComma() ? "comma" : "point",
                rules.monthFirst() == null ? null : rules.monthFirst() ? "mdy" : "dmy");
    }

    private static @Nullable Double general(Rules rules, boolean absolute) {
        return tolerances(rules, absolute)
                .filter(tolerance -> tolerance.column() == null)
                .map(tolerance -> tolerance.amount().doubleValue())
                .findFirst()
                .orElse(null);
    }

    private static List<String> named(Rules rules, boolean absolute) {
        return tolerances(rules, absolute)
                .filter(tolerance -> tolerance.column() != null)
                .map(Tolerance::toString)
                .toList();
    }

    private static Stream<Tolerance> tolerances(Rules rules, boolean absolute) {
        return rules.tolerances().stream()
                .filter(tolerance -> (tolerance.measure() == Tolerance.Measure.ABSOLUTE) == absolute);
    }

    private static <T> List<String> pairs(Map<String, T> byColumn) {
        return byColumn.entrySet().stream()
                .map(pair -> pair.getKey() + "=" + pair.getValue())
                .toList();
    }
}
