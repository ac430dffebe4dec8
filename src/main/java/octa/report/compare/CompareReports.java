package octa.report.compare;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import octa.compare.model.Comparison;
import octa.compare.model.Row;
import octa.compare.model.RowSelection;
import octa.compare.model.RowSink;
import octa.compare.model.Status;
import octa.report.Destination;
import org.jspecify.annotations.Nullable;

/** Feeds the rows of one run to several reports, each of which takes the statuses that its format shows. */
public final class CompareReports implements RowSink {
    private record Member(CompareReport report, RowSelection selection) {}

    private final List<Member> members;
    private final int limit;
    private @Nullable Comparison partial;

    public CompareReports(List<Destination> destinations, List<String> statuses, int limit) {
        this.limit = limit;
        this.members = destinations.stream()
                .map(to -> new Member(CompareReport.of(to), CompareReport.selection(to.format(), statuses, limit)))
                .toList();
    }

    /** The rows that any of the reports shows. */
    public RowSelection selection() {
        Set<Status> statuses = EnumSet.noneOf(Status.class);
        members.forEach(member -> statuses.addAll(member.selection().statuses()));
        return new RowSelection(
                statuses,
                limit,
                members.stream().anyMatch(member -> member.selection().hashes()));
    }

    /** One for each destination, in their order. */
    public List<CompareReport> reports() {
        return members.stream().map(Member::report).toList();
    }

    /** How far the run came, if it failed or was interrupted after it had begun. */
    public Optional<Comparison> partial() {
        return Optional.ofNullable(partial);
    }

    @Override
    public void start(List<String> labels) {
        members.forEach(member -> member.report().start(labels));
    }

    @Override
    public void row(Row row) {
        for (Member member : members) {
            if (member.selection().statuses().contains(row.status())) {
                member.report().row(row);
            }
        }
    }

    @Override
    public void idle() {
        members.forEach(member -> member.report().idle());
    }

    @Override
    public void stopped(Comparison soFar) {
        partial = soFar;
    }
}
