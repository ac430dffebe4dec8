package octa.data.match;

import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import octa.data.cell.CellColumn;
import octa.data.column.ColumnNode;
import octa.data.column.Doubt;
import octa.data.column.PlanColumn;
import octa.data.encode.Encoding;
import octa.data.model.Role;
import octa.format.Batch;

/** For tables that differ only in what is in doubt: finds a column and a pair of values to show. */
final class DoubtPass {
    private static final int MAX_ENTRIES = 50_000;
    private static final int VALUE_LENGTH = 60;

    /** The cells of one column with one residue, among the rows that are alike in all that is certain. */
    private record Group(int column, long row, long residue) {}

    private static final class Seen {
        final Map<Role, String> text = new EnumMap<>(Role.class);

        /** How many more of them the old side has. */
        long surplus;
    }

    private final Matching matching;
    private final Encoding encoding;
    private final List<PlanColumn> columns;
    private final BucketSums sums;
    private final int bucket;
    private final NavigableMap<Group, Seen> groups = new TreeMap<>(
            Comparator.comparingInt(Group::column).thenComparingLong(Group::row).thenComparingLong(Group::residue));

    /** It looks at the rows of one bucket whose sum differs. */
    DoubtPass(Matching matching, Encoding encoding, BucketSums sums, int bucket) {
        this.matching = matching;
        this.encoding = encoding;
        this.columns = matching.plan().compared();
        this.sums = sums;
        this.bucket = bucket;
    }

    /** One line: what is not known, a pair of values, and the option that settles it. */
    String reason() {
        matching.expectAgain();
        new Pass(matching, encoding, false, _ -> worker()).run();
        for (var older : groups.entrySet()) {
            Group group = older.getKey();
            for (Seen newer : older.getValue().surplus <= 0 ? List.<Seen>of() : alike(group)) {
                if (newer.surplus < 0) {
                    String pair = ", as in " + older.getValue().text.get(Role.OLD) + " in OLD against "
                            + newer.text.get(Role.NEW) + " in NEW";
                    return reason(encoding, columns.get(group.column), pair);
                }
            }
        }
        return reason(
                encoding,
                columns.stream()
                        .filter(column -> !encoding.doubts(column).isEmpty())
                        .findFirst()
                        .orElseThrow(),
                "");
    }

    private Collection<Seen> alike(Group group) {
        return groups.subMap(
                        new Group(group.column, group.row, Long.MIN_VALUE),
                        true,
                        new Group(group.column, group.row, Long.MAX_VALUE),
                        true)
                .values();
    }

    static String reason(Encoding encoding, PlanColumn column, String detail) {
        ColumnNode node = column.node()
                .tree()
                .filter(inner -> !encoding.of(inner).doubts().isEmpty())
                .findFirst()
                .orElseThrow();
        Doubt doubt = encoding.of(node).doubts().iterator().next();
        return doubt.problem(node.path()) + detail + "; "
                + doubt.remedy(column.name(), encoding.of(node).kind());
    }

    private Pass.Worker worker() {
        var hasher = new RowHasher(encoding);
        var cells = new CellColumn(matching.hash());
        return (encoder, part, all) -> {
            hasher.hash(encoder, all, (_, _) -> {});
            int[] rows = all.rowsWhere(row -> sums.bucket(hasher.firm.high[row]) == bucket);
            Batch batch = all.select(rows);
            for (int column = 0; rows.length > 0 && column < columns.size(); column++) {
                if (hasher.isDoubtful(column)) {
                    encoder.encode(batch, columns.get(column), cells);
                    for (int row = 0; row < rows.length; row++) {
                        String text = encoder.text(batch, columns.get(column), row);
                        add(
                                new Group(column, hasher.firm.low[rows[row]], cells.residues[row]),
                                matching.parts().get(part).side(),
                                text);
                    }
                }
            }
        };
    }

    private synchronized void add(Group group, Role side, String text) {
        // Past the limit, only rows are kept that may be the counterparts of those before it.
        if (groups.size() < MAX_ENTRIES
                || (groups.size() < 2 * MAX_ENTRIES && !alike(group).isEmpty())) {
            Seen seen = groups.computeIfAbsent(group, _ -> new Seen());
            seen.surplus += side == Role.OLD ? 1 : -1;
            seen.text.putIfAbsent(
                    side,
                    text.length() <= VALUE_LENGTH
                            ? text
                            : text.substring(0, text.offsetByCodePoints(0, VALUE_LENGTH / 2)) + "…");
        }
    }
}
