package octa.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import octa.data.model.ExampleRows;
import octa.data.model.TableVerdict;
import octa.data.rule.Condition;
import octa.data.rule.Rule;
import octa.data.rule.Statements;
import octa.format.Value;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds every rule against a model that applies it to each cell, and subtracts one list of rows from the other. */
class RulesModelTest {
    private record Line(long id, String name, BigDecimal amount, Long seen, long day) {}

    private static final List<DataType> TYPES = List.of(
            Simple.INT64,
            Simple.UTF8,
            new DataType.Decimal(128, 10, 3),
            new DataType.Timestamp(Unit.MILLISECOND, "UTC"),
            Simple.INT64);

    private static final List<String> NAMES = Arrays.asList("ann", "Ann", " ann", "ANN ", "bo", "", null);

    static IntStream seeds() {
        return IntStream.range(0, 300);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theCountsAreThoseOfTheModel(int seed) {
        var random = new Random(seed * 31L);
        boolean keyed = random.nextBoolean();
        boolean trim = random.nextBoolean();
        boolean fold = random.nextBoolean();
        boolean emptyIsNull = random.nextBoolean();
        boolean absolute = keyed && random.nextBoolean();
        boolean relative = keyed && random.nextBoolean();
        boolean timed = keyed && random.nextBoolean();
        boolean onlyName = random.nextInt(5) == 0;
        boolean upper = random.nextBoolean();
        Condition.Operator operator = List.of(Condition.Operator.values()).get(random.nextInt(6));
        boolean needsSeen = random.nextBoolean();
        Statements stated = Statements.NONE
                .plus(Rule.KEY, keyed ? "id" : null)
                .plus(Rule.RENAME, "name=customer")
                .plus(Rule.IGNORE_CASE, upper)
                .plus(Rule.TRIM, trim ? "*" : null)
                .plus(Rule.FOLD_CASE, fold ? "name" : null)
                .plus(Rule.EMPTY_IS_NULL, emptyIsNull)
                .plus(Rule.ABS_TOLERANCE, absolute ? "0.002" : null)
                .plus(Rule.TOLERANCE, relative ? "amount=0.003" : null)
                .plus(Rule.TOLERANCE, timed ? "seen=2ms" : null)
                .plus(Rule.COLUMNS, onlyName ? "name" : null)
                .plus(Rule.WHERE, "day " + operator + " 2")
                .plus(Rule.WHERE, needsSeen ? "seen is not null" : null);
        List<Line> older =
                LongStream.range(0, 60).mapToObj(id -> line(id, random)).toList();
        List<Line> newer = LongStream.range(3, 63)
                .mapToObj(id -> id < 60 && random.nextBoolean() ? older.get((int) id) : line(id, random))
                .toList();

        Predicate<Line> kept = line -> {
            int order = Long.compare(line.day, 2);
            boolean holds = List.of(order == 0, order != 0, order < 0, order <= 0, order > 0, order >= 0)
                    .get(List.of("=", "!=", "<", "<=", ">", ">=").indexOf(operator.toString()));
            return holds && (!needsSeen || line.seen != null);
        };
        UnaryOperator<String> plain = name -> {
            String text = name == null ? null : trim ? name.strip() : name;
            return text == null || (emptyIsNull && text.isEmpty()) ? null : fold ? text.toLowerCase(Locale.ROOT) : text;
        };
        BiPredicate<Line, Line> alike = (one, other) -> {
            BigDecimal room = relative
                    ? one.amount.max(other.amount).multiply(new BigDecimal("0.003"))
                    : new BigDecimal(absolute ? "0.002" : "0");
            boolean seen = (one.seen == null || other.seen == null)
                    ? Objects.equals(one.seen, other.seen)
                    : Math.abs(one.seen - other.seen) <= (timed ? 2 : 0);
            boolean rest = one.id == other.id
                    && seen
                    && one.day == other.day
                    && one.amount.subtract(other.amount).abs().compareTo(room) <= 0;
            return Objects.equals(plain.apply(one.name), plain.apply(other.name))
                    && (onlyName ? !keyed || one.id == other.id : rest);
        };
        List<Line> gone = new ArrayList<>(older.stream().filter(kept).toList());
        List<Line> come = new ArrayList<>(newer.stream().filter(kept).toList());
        List<Long> counts = List.of((long) gone.size(), (long) come.size());
        gone.removeIf(line -> come.stream()
                .filter(other -> alike.test(line, other))
                .findFirst()
                .map(come::remove)
                .isPresent());
        long changed = keyed
                ? gone.stream()
                        .filter(line -> come.stream().anyMatch(other -> other.id == line.id))
                        .count()
                : 0;

        List<String> newNames = Stream.of("id", "customer", "amount", "seen", "day")
                .map(name -> upper ? name.toUpperCase(Locale.ROOT) : name)
                .toList();
        TableVerdict verdict = MemoryTable.compare(
                table(List.of("id", "name", "amount", "seen", "day"), older), table(newNames, newer), stated);
        assertThat(verdict.skipped()).isEmpty();
        assertThat(verdict.columnsOnlyIn().list()).containsOnly(List.of());
        assertThat(verdict.rowCounts().list()).isEqualTo(counts);
        assertThat(verdict.read().older().rowsLeftOut()).isEqualTo(60 - counts.getFirst());
        assertThat(verdict.rows().changed()).isEqualTo(changed);
        assertThat(verdict.rows().onlyIn().list()).containsExactly(gone.size() - changed, come.size() - changed);
        assertThat(verdict.rows().examples(ExampleRows.ALL))
                .hasSize((int) verdict.rows().count());
    }

    private static Line line(long id, Random random) {
        return new Line(
                id,
                NAMES.get(random.nextInt(NAMES.size())),
                BigDecimal.valueOf(1001 + random.nextInt(6), 3),
                random.nextInt(6) == 0 ? null : Long.valueOf(999 + random.nextInt(5)),
                1 + id % 3);
    }

    private static MemoryTable table(List<String> names, List<Line> lines) {
        return new MemoryTable(
                IntStream.range(0, names.size())
                        .mapToObj(i -> MemoryTable.stored(names.get(i), TYPES.get(i)))
                        .toList(),
                lines.stream()
                        .map(line -> List.of(
                                new Value.Int(line.id),
                                line.name == null ? Value.NULL : new Value.Text(line.name),
                                new Value.Decimal(line.amount),
                                line.seen == null ? Value.NULL : Value.Timestamp.of(line.seen, Unit.MILLISECOND),
                                new Value.Int(line.day)))
                        .toList());
    }
}
