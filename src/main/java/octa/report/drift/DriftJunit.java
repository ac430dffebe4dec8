package octa.report.drift;

import java.util.ArrayList;
import java.util.List;
import octa.drift.model.Departure;
import octa.drift.model.DriftResult;
import octa.drift.model.TableDrift;
import octa.report.JunitXml;
import octa.report.JunitXml.Case;
import octa.report.JunitXml.Outcome;
import octa.report.Output;
import octa.table.Skipped;

/** A drift result as test cases: one for each change, unread file and healthy table. */
final class DriftJunit {
    private DriftJunit() {}

    /** A change that is milder than {@code --fail-on} passes. {@code cap} is the most cases of each kind in a table. */
    static void write(DriftResult result, int cap, Output out) {
        List<Case> cases = new ArrayList<>();
        for (TableDrift table : result.tablesWorstFirst()) {
            String prefix = result.tables() == null ? "" : table.path() + ": ";
            for (Departure entry : PayloadCaps.first(cap, table.drift())) {
                cases.add(new Case(
                        prefix + entry.column() + ": " + DriftWords.change(entry),
                        result.scope().fails(entry) ? Outcome.FAILURE : Outcome.PASSED,
                        entry.kind().id(),
                        entry.severity().id() + ": " + entry.column() + ": " + DriftWords.change(entry) + ", "
                                + DriftWords.where(entry, text -> text)));
            }
            for (Skipped file : PayloadCaps.first(cap, table.unread())) {
                cases.add(new Case(file.file(), Outcome.ERROR, file.code(), file.reason()));
            }
            if (result.tables() != null && table.complete() && !table.hasDrift()) {
                cases.add(new Case(prefix + "no drift", Outcome.PASSED, "", ""));
            }
        }
        new JunitXml(
                        "schema drift in " + result.location(),
                        result.scope().common(),
                        DriftVerdict.summary(result),
                        cases)
                .withVerdict(result.whole().complete(), result.fails())
                .write(out);
    }
}
