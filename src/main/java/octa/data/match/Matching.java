package octa.data.match;

import java.util.List;
import java.util.Set;
import octa.data.cell.SeededHash;
import octa.data.column.ColumnPlan;
import octa.data.part.Omissions;
import octa.data.part.Part;
import octa.data.part.Tasks;
import octa.run.Progress;
import octa.run.Run;

/**
 * What every pass over the rows of one pair of tables works with.
 *
 * @param parts those to decode, the old side's first
 * @param failed the places of the parts that could not be read to their ends
 */
public record Matching(
        ColumnPlan plan,
        List<Part> parts,
        Set<Integer> failed,
        SeededHash hash,
        Omissions omissions,
        Tasks tasks,
        Run run) {
    /** Tells the progress display that the parts are read once more. */
    void expectAgain() {
        Progress progress = run.progress();
        synchronized (progress) {
            Progress.Sample now = progress.sample();
            progress.expect(
                    now.filesTotal(),
                    now.bytesTotal() + parts.stream().mapToLong(Part::size).sum());
        }
    }
}
