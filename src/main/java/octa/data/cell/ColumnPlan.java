package octa.data.cell;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import octa.data.model.Both;
import octa.data.model.DataRequest;
import octa.data.model.Role;
import octa.run.Run;
import octa.schema.ColumnKey;
import octa.schema.Schema;
import org.jspecify.annotations.Nullable;

/** The columns that both sides have, with the key's first, and the rule by which each is compared. */
public final class ColumnPlan {
    private final List<ColumnKey> columns = new ArrayList<>();
    private final List<CellRule> rules = new ArrayList<>();
    private final PlanNotes notes;
    private final int keyCount;
    private final @Nullable String missingKey;

    /** {@code sources} has every column of every file, in the order first met. */
    public ColumnPlan(Map<ColumnKey, Set<ColumnSource>> sources, DataRequest request, Run run) {
        notes = new PlanNotes(request.ignoreColumns(), run);
        missingKey = request.key().stream()
                .filter(name -> !isInBoth(sources.get(new ColumnKey(name, 0))))
                .findFirst()
                .orElse(null);
        Set<ColumnKey> order = new LinkedHashSet<>();
        if (missingKey == null) {
            request.key().forEach(name -> order.add(new ColumnKey(name, 0)));
        }
        keyCount = order.size();
        order.addAll(sources.keySet());
        for (ColumnKey column : order) {
            Set<ColumnSource> found = Objects.requireNonNull(sources.get(column));
            Role only = PlanNotes.onlySide(found);
            if (notes.ignores(column.name())) {
                continue;
            }
            if (only != null) {
                notes.onlyIn(only, label(column));
            } else {
                boolean tolerance = request.toleranceOrZero() > 0 && columns.size() >= keyCount;
                columns.add(column);
                rules.add(new CellRule(label(column), found, tolerance, notes));
            }
        }
    }

    public int size() {
        return columns.size();
    }

    /** 0 if rows are matched whole. */
    public int keyCount() {
        return keyCount;
    }

    /** A column of the key that a side lacks. */
    public @Nullable String missingKey() {
        return missingKey;
    }

    public String name(int column) {
        return label(columns.get(column));
    }

    /** Columns, and fields of structs as {@code address.zip}. */
    public Both<List<String>> onlyIn() {
        return notes.onlyIn();
    }

    /** Those of the columns to ignore that exist. */
    public Set<String> ignored() {
        return notes.ignoredColumns();
    }

    /** The columns in which the rows read so far held a null or an empty string that could have been the other. */
    public List<String> confusedEmptyWithNull() {
        return names(CellRule::confusedEmptyWithNull);
    }

    /** The columns in which a difference may only be that the order of day and month is not known. */
    public List<String> unclearDates() {
        return names(CellRule::comparedUnclearDates);
    }

    private List<String> names(Predicate<CellRule> which) {
        return IntStream.range(0, size())
                .filter(column -> which.test(rules.get(column)))
                .mapToObj(this::name)
                .toList();
    }

    /** For the rows of a file with these columns. A column that the file lacks is null in them. */
    public RowEncoder encoder(Schema file) {
        Map<ColumnKey, Integer> places = new HashMap<>();
        ColumnKey.index(file.columns()).keySet().forEach(column -> places.put(column, places.size()));
        int[] cells = columns.stream()
                .mapToInt(column -> places.getOrDefault(column, -1))
                .toArray();
        return new RowEncoder(cells, rules.toArray(CellRule[]::new));
    }

    private static boolean isInBoth(@Nullable Set<ColumnSource> sources) {
        return sources != null && PlanNotes.onlySide(sources) == null;
    }

    private static String label(ColumnKey column) {
        return column.repeat() == 0 ? column.name() : column.name() + " (" + (column.repeat() + 1) + ")";
    }
}
