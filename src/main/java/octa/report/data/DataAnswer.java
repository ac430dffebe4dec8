package octa.report.data;

import com.google.common.collect.Lists;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import octa.data.model.DataRequest;
import octa.data.model.DataResult;
import octa.data.model.ExampleRow;
import octa.data.model.ExampleRows;
import octa.data.model.RowDifferences;
import octa.data.model.SkippedPart;
import octa.data.model.TableVerdict;
import octa.report.Budget;
import octa.report.Cell;
import org.jspecify.annotations.Nullable;

/** Builds the payload of a result, with its lists cut to a length and its values to a size. */
public final class DataAnswer {
    private final DataResult result;
    private final int examples;
    private final int most;
    private final UnaryOperator<String> cut;

    /** Whether examples are made only as they are written, which needs the result to stay open. */
    private final boolean lazy;

    private boolean truncated;

    private DataAnswer(DataResult result, int examples, int most, UnaryOperator<String> cut, boolean lazy) {
        this.result = result;
        this.examples = examples;
        this.most = most;
        this.cut = cut;
        this.lazy = lazy;
    }

    /** With up to so many examples in each list. Write it before the result is closed. */
    static DataPayload streamed(DataResult result, int examples) {
        return new DataAnswer(result, examples, Integer.MAX_VALUE, UnaryOperator.identity(), true).payload();
    }

    /** Examples give way first, since one wide row can take as much room as all the other lists. */
    public static DataPayload fitted(DataResult result, Budget budget) {
        if (budget.bytes() == Budget.NO_CAP) {
            return new DataAnswer(result, ExampleRows.ALL, Integer.MAX_VALUE, UnaryOperator.identity(), false)
                    .payload();
        }
        IntFunction<DataPayload> byExamples =
                examples -> new DataAnswer(result, examples, Integer.MAX_VALUE, budget::cut, false).payload();
        IntFunction<DataPayload> byLists = most -> new DataAnswer(result, 0, most, budget::cut, false).payload();
        return budget.fit(List.of(
                new Budget.Cut<>(0, result.request().examples(), byExamples),
                new Budget.Cut<>(0, Budget.NO_CAP, byLists)));
    }

    static DataPayload.Example example(ExampleRow row, UnaryOperator<String> cut) {
        Map<String, Cell> values = new LinkedHashMap<>();
        row.values().forEach((column, value) -> values.put(column, Cell.of(cut(value, cut))));
        ExampleRow.Position at = row.position();
        ExampleRow.Position other = row.counterpart();
        return new DataPayload.Example(
                other == null ? DataPayload.Kind.ONLY_IN : DataPayload.Kind.CHANGED,
                row.side(),
                at.file(),
                number(at, "line"),
                number(at, "row"),
                values,
                row.changes().stream()
                        .map(edit ->
                                new DataPayload.Change(edit.column(), cut(edit.older(), cut), cut(edit.newer(), cut)))
                        .toList(),
                other == null
                        ? null
                        : new DataPayload.Counterpart(other.file(), number(other, "line"), number(other, "row")));
    }

    private DataPayload payload() {
        DataRequest request = result.request();
        DataPayload.PairedTable whole = table(result.whole());
        List<DataPayload.PairedTable> tables = request.per() == null
                ? null
                : shownTables().stream().map(this::table).toList();
        var scope = new DataPayload.DataScope(
                result.scope(),
                result.locations().list(),
                whole.read(),
                request.rulesFile(),
                RulesPayload.of(result.whole().rules()),
                request.text().nullValues(),
                request.text().sheet(),
                request.per() == null ? null : request.per().toString(),
                request.plainFiles());
        return new DataPayload(
                result.sameData(),
                result.complete(),
                cut.apply(DataWords.headline(result)),
                whole.rowCounts(),
                whole.onlyIn(),
                whole.unknown(),
                whole.changed(),
                whole.columnsOnlyIn(),
                whole.differingColumns(),
                whole.columns(),
                whole.onlyInCause(),
                whole.types(),
                whole.suggestedKey(),
                whole.suggestedRenames(),
                whole.examples(),
                whole.skipped(),
                whole.warnings(),
                tables,
                truncated,
                scope);
    }

    /** In path order. Where not all fit, those that are the same go first. */
    private List<TableVerdict> shownTables() {
        List<TableVerdict> oddFirst = result.tables().stream()
                .sorted(Comparator.comparing(TableVerdict::sameData))
                .toList();
        return some(oddFirst).stream()
                .sorted(Comparator.comparing(TableVerdict::path))
                .toList();
    }

    private DataPayload.PairedTable table(TableVerdict table) {
        RowDifferences rows = table.rows();
        List<DataPayload.Example> shown = Lists.transform(rows.examples(examples), row -> example(row, cut));
        truncated |= shown.size() < rows.count();
        return new DataPayload.PairedTable(
                table.path(),
                table.sameData(),
                table.complete(),
                cut.apply(DataWords.headline(table)),
                table.absentFrom(),
                table.rowCounts().list(),
                rows.onlyIn().list(),
                rows.unknown().list(),
                rows.changed(),
                table.columnsOnlyIn().map(this::some).list(),
                some(rows.columns()),
                some(rows.changes()),
                Arrays.asList(
                        rows.onlyInCause().older().orElse(null),
                        rows.onlyInCause().newer().orElse(null)),
                some(table.columns().types()),
                rows.suggestedKey(),
                some(table.columns().suggestedRenames()),
                lazy ? shown : List.copyOf(shown),
                some(table.skipped()).stream()
                        .map(part -> new SkippedPart(
                                part.side(), part.file(), part.code(), cut.apply(part.reason()), part.harmless()))
                        .toList(),
                some(table.warnings()).stream()
                        .map(warning -> new DataPayload.Notice(warning.code(), cut.apply(warning.message())))
                        .toList(),
                table.read().list(),
                table.rules().equals(result.whole().rules()) ? null : RulesPayload.of(table.rules()));
    }

    private <T> List<T> some(List<T> all) {
        truncated |= all.size() > most;
        return Budget.first(most, all);
    }

    private static @Nullable String cut(@Nullable String text, UnaryOperator<String> cut) {
        return text == null ? null : cut.apply(text);
    }

    private static @Nullable Long number(ExampleRow.Position position, String unit) {
        return position.unit().equals(unit) ? position.number() : null;
    }
}
