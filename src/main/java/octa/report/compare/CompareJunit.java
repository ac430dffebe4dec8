package octa.report.compare;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import octa.compare.model.Comparison;
import octa.compare.model.Row;
import octa.report.JunitXml;
import octa.report.Output;
import octa.report.Words;
import octa.run.Warning;

/** A comparison as JUnit XML, with a test case for each path. */
final class CompareJunit implements CompareReport {
    /** CI servers hold a whole report in memory. */
    private static final int MOST_OF_EACH_OUTCOME = 10_000;

    private final Output out;
    private final List<JunitXml.Case> cases = new ArrayList<>();
    private final Map<JunitXml.Outcome, Integer> counts = new EnumMap<>(JunitXml.Outcome.class);
    private List<String> labels = List.of();

    CompareJunit(Output out) {
        this.out = out;
    }

    @Override
    public void start(List<String> folderLabels) {
        labels = folderLabels;
    }

    @Override
    public void row(Row row) {
        JunitXml.Outcome outcome = switch (row.status()) {
            case SAME -> JunitXml.Outcome.PASSED;
            case DIFFERENT, MISSING -> JunitXml.Outcome.FAILURE;
            case ERROR -> JunitXml.Outcome.ERROR;
        };
        if (counts.merge(outcome, 1, (count, _) -> Math.min(count, MOST_OF_EACH_OUTCOME) + 1) <= MOST_OF_EACH_OUTCOME) {
            cases.add(new JunitXml.Case(
                    row.path().toString(), outcome, row.status().id(), RowWords.reason(row, labels)));
        }
    }

    @Override
    public void finish(Comparison result, List<Warning> warnings) {
        new JunitXml("compare " + Words.and(labels), result.scope().common(), CompareWords.summary(result), cases)
                .withVerdict(result.complete(), result.anyDifference())
                .write(out);
    }
}
