package octa.report.compare;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import octa.compare.model.Comparison;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.compare.model.Status;
import octa.error.Printable;
import octa.report.Output;
import octa.run.Warning;

/** Ends the table with the command that says whether data files whose bytes differ still hold the same rows. */
final class NextStep implements CompareReport {
    private final CompareReport table;
    private final Output out;
    private final Predicate<String> isDataFile;
    private final Set<Integer> sidesLackingData = new HashSet<>();
    private long different;

    NextStep(CompareReport table, Output out, Predicate<String> isDataFile) {
        this.table = table;
        this.out = out;
        this.isDataFile = isDataFile;
    }

    @Override
    public void start(List<String> labels) {
        table.start(labels);
    }

    @Override
    public void row(Row row) {
        table.row(row);
        String path = row.path().toString();
        if (!isDataFile.test(path.substring(path.lastIndexOf('/') + 1))) {
            return;
        }
        if (row.status() == Status.DIFFERENT) {
            different++;
        } else if (row.status() == Status.MISSING) {
            sidesLackingData.add(row.copies().indexOf(Copy.ABSENT));
        }
    }

    @Override
    public void finish(Comparison result, List<Warning> warnings) {
        table.finish(result, warnings);
        // Parts with other names on each side are most likely one table that was written again.
        boolean renamed = sidesLackingData.size() > 1;
        List<Comparison.Compared> sides = result.folders();
        if ((different > 0 || renamed)
                && sides.size() == 2
                && sides.stream().allMatch(side -> side.kind().equals("folder"))) {
            out.line("\n  Data files differ. To see whether their rows do:");
            out.line("  octa --compare-data " + quoted(sides.getFirst().location()) + " "
                    + quoted(sides.getLast().location()) + (renamed ? "" : " --per file"));
        }
    }

    private static String quoted(String location) {
        return location.matches("[\\w@%+=:,./-]+")
                ? location
                : "'" + Printable.of(location).replace("'", "'\\''") + "'";
    }
}
