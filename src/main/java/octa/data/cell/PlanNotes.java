package octa.data.cell;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import octa.data.model.Both;
import octa.data.model.Role;
import octa.run.Run;
import octa.schema.DataType;
import org.jspecify.annotations.Nullable;

/** What is found while the columns of the two sides are matched. */
final class PlanNotes {
    private final Both<List<String>> onlyIn = Both.each(_ -> new ArrayList<>());
    private final Set<String> ignored;
    private final Set<String> met = new HashSet<>();
    private final Run run;

    PlanNotes(List<String> ignored, Run run) {
        this.ignored = Set.copyOf(ignored);
        this.run = run;
    }

    /** Null if both sides are among the sources. */
    static @Nullable Role onlySide(Collection<ColumnSource> sources) {
        Role first = sources.iterator().next().side();
        return sources.stream().allMatch(source -> source.side() == first) ? first : null;
    }

    boolean ignores(String path) {
        if (ignored.contains(path)) {
            met.add(path);
        }
        return met.contains(path);
    }

    Set<String> ignoredColumns() {
        return met;
    }

    void onlyIn(Role side, String path) {
        onlyIn.get(side).add(path);
    }

    Both<List<String>> onlyIn() {
        return onlyIn;
    }

    /** Warns where the types alone explain a difference, or where an assumption is needed to compare them. */
    void compareTypes(String path, Collection<ColumnSource> sources) {
        long zones = sources.stream()
                .flatMap(source -> source.type() instanceof DataType.Timestamp time
                        ? Stream.of(time.zone() == null)
                        : Stream.empty())
                .distinct()
                .count();
        if (zones > 1) {
            run.warn(
                    "no-time-zone",
                    "the timestamps in " + path
                            + " have a time zone in only some files; those without one were taken as UTC");
        }
        Both<List<ColumnSource>> typed = Both.each(side -> sources.stream()
                .filter(source -> source.side() == side && ValueKind.of(source.type()) != null)
                .toList());
        if (typed.older().isEmpty() || typed.newer().isEmpty()) {
            return;
        }
        ColumnSource older = typed.older().getFirst();
        ColumnSource newer = typed.newer().getFirst();
        String types = path + " is " + older.type() + " in the old table and " + newer.type() + " in the new one";
        if (older.inferred() && newer.inferred() && isText(older) != isText(newer)) {
            run.warn("compared-as-text", types + ", so it was compared as text");
        } else if (!older.inferred() && !newer.inferred() && isText(older) != isText(newer)) {
            run.warn("types-differ", types + "; a stored string is not parsed");
        }
    }

    private static boolean isText(ColumnSource source) {
        ValueKind kind = ValueKind.of(source.type());
        return kind == ValueKind.TEXT || kind == ValueKind.UUID;
    }
}
