package octa.drift.scan;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import octa.database.DatabaseTable;
import octa.drift.column.ColumnPairing.Pair;
import octa.drift.column.ColumnPath;
import octa.drift.column.ColumnRules;
import octa.drift.model.Baseline;
import octa.drift.model.ScannedFile;
import octa.error.OctaException;
import octa.format.FileSchema;
import octa.format.FileSchema.Evidence;
import octa.format.ReadOptions;
import octa.format.Value;
import octa.run.Workers;
import octa.schema.Column;
import octa.schema.Schema;
import org.jspecify.annotations.Nullable;

/** Looks for nulls in the columns that a saved schema marks {@code "nullable": false}. */
public final class NullCheck {
    /** The files that have nulls in a column, in path order. The evidence is from the first, if that is text. */
    public record Finding(
            String column,
            List<ScannedFile> files,
            @Nullable Evidence evidence) {}

    /** {@code known} is false if the file cannot tell. A column that has no nulls gets no answer. */
    private record Answer(
            String column, boolean known, @Nullable Evidence evidence) {}

    private final Baseline baseline;
    private final TableScan scan;

    private NullCheck(Baseline baseline, TableScan scan) {
        this.baseline = baseline;
        this.scan = scan;
    }

    /** Makes the scan incomplete where a file cannot tell. */
    public static List<Finding> of(TableScan scan, Baseline baseline, Workers workers) {
        if (baseline.rules().items().stream().allMatch(item -> item.rule().nullable())) {
            return List.of();
        }
        List<List<Answer>> answers = workers.map(scan.files(), new NullCheck(baseline, scan)::answers);
        Map<String, Finding> findings = new LinkedHashMap<>();
        Map<String, List<ScannedFile>> unknown = new LinkedHashMap<>();
        for (int i = 0; i < answers.size(); i++) {
            for (Answer answer : answers.get(i)) {
                List<ScannedFile> files = answer.known()
                        ? findings.computeIfAbsent(
                                        answer.column(),
                                        name -> new Finding(name, new ArrayList<>(), answer.evidence()))
                                .files()
                        : unknown.computeIfAbsent(answer.column(), _ -> new ArrayList<>());
                files.add(scan.files().get(i));
            }
        }
        unknown.forEach((column, files) -> scan.incomplete(
                "nulls-unknown",
                column + " must have no nulls, but octa found no statistics that tell in "
                        + files.getFirst().name() + (files.size() == 1 ? "" : " and " + (files.size() - 1) + " more")));
        return List.copyOf(findings.values());
    }

    private List<Answer> answers(ScannedFile file) {
        Map<String, String> names = strictColumns(file.schema());
        List<Answer> answers = new ArrayList<>();
        if (file.read() instanceof FileSchema.Inferred text) {
            names.forEach((column, own) -> {
                OptionalLong line = text.values().firstNull(own);
                if (line.isPresent()) {
                    answers.add(new Answer(column, true, new Evidence(line.getAsLong(), "")));
                }
            });
        } else if (!names.isEmpty()) {
            Set<String> columns = Set.copyOf(names.values());
            Map<String, Boolean> nulls = file.home() instanceof ScannedFile.InDatabase(DatabaseTable table)
                    ? queriedNulls(table, columns)
                    : storedNulls(file, columns);
            names.forEach((column, own) -> {
                if (nulls.getOrDefault(own, true)) {
                    answers.add(new Answer(column, nulls.containsKey(own), null));
                }
            });
        }
        return answers;
    }

    /** The file's own name for each column that must have no nulls. A column that it lacks is drift of another kind. */
    private Map<String, String> strictColumns(Schema own) {
        Map<String, String> names = new LinkedHashMap<>();
        for (Pair pair : baseline.rules()
                .pair(ColumnPath.ROOT, baseline.schema().columns(), own.columns())
                .pairs()) {
            String name = pair.expected().name();
            if (pair.found() != null && !baseline.rules().at(name, name).nullable()) {
                names.put(name, pair.found().name());
            }
        }
        return names;
    }

    /** The answers are under the names in {@code columns}, which a table's log may map to others in the file. */
    private Map<String, Boolean> storedNulls(ScannedFile file, Set<String> columns) {
        Map<String, Boolean> nulls = new HashMap<>();
        List<Column> stored = file.read().schema().columns();
        // There are no such names if rows were deleted, and the statistics would then count those too.
        file.source().storedNames(file.read().schema()).ifPresent(named -> {
            Map<String, String> byStoredName = new HashMap<>();
            for (String column : columns) {
                int at = position(named, column);
                if (at >= 0) {
                    byStoredName.put(stored.get(at).name(), column);
                } else {
                    Value constant = file.source().partition().getOrDefault(column, Value.NULL);
                    nulls.put(column, constant.equals(Value.NULL));
                }
            }
            ask(file, byStoredName.keySet())
                    .forEach((name, answer) -> nulls.put(byStoredName.getOrDefault(name, name), answer));
        });
        return nulls;
    }

    private Map<String, Boolean> queriedNulls(DatabaseTable table, Set<String> columns) {
        Map<String, Boolean> nulls = new HashMap<>();
        for (String name : columns) {
            try {
                int at = position(table.schema().schema(), name);
                nulls.put(name, table.hasNulls(table.definition().columns().get(at)));
            } catch (IOException e) {
                // The column stays unknown, which makes the scan incomplete.
                scan.run().warn("nulls-unknown", table.name() + ": " + e.getMessage());
            }
        }
        return nulls;
    }

    private int position(Schema named, String column) {
        ColumnRules rules = baseline.rules();
        return named.columns().stream()
                .map(own -> rules.form(own.name()))
                .toList()
                .indexOf(rules.form(column));
    }

    private Map<String, Boolean> ask(ScannedFile file, Set<String> columns) {
        try {
            ReadOptions options =
                    ReadOptions.defaults(file.reader().extensions().getFirst());
            return file.reader().hasNulls(file.source().open(), options, columns, scan.run());
        } catch (OctaException e) {
            throw e;
        } catch (IOException | RuntimeException _) {
            // The columns stay unknown, which makes the scan incomplete.
            scan.run().checkCancelled();
            return Map.of();
        }
    }
}
