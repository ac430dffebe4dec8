package octa.report.duckdb;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import octa.drift.column.KnownColumns;
import octa.drift.explain.Alignment;
import octa.drift.explain.FormatCheck;
import octa.drift.explain.LoadColumns;
import octa.drift.model.Baseline;
import octa.drift.model.DriftResult;
import octa.drift.model.ScannedFile;
import octa.drift.model.TableDrift;
import octa.drift.model.TextFormat;
import octa.error.OctaException;
import octa.format.FileSchema;
import octa.format.Loading;
import octa.report.Output;
import octa.schema.Column;
import octa.schema.Schema;
import octa.table.Table;
import org.jspecify.annotations.Nullable;

/** One SELECT that loads every file that was read. Files that are loaded alike share one branch of its UNION ALL. */
public final class DuckDbQuery {
    /**
     * What files must have in common to be read in one list.
     *
     * @param stored a binary file's schema, since DuckDB reads every file of a list with that of the first
     * @param alone the file's path if it cannot be in a list at all
     */
    private record Branch(
            FileRead read, List<String> values, @Nullable Schema stored, String alone) {}

    private final DriftResult result;
    private final List<ScannedFile> files;
    private final Schema target;
    private final Projection projection;

    private DuckDbQuery(DriftResult result) {
        this.result = result;
        this.files = result.whole().files();
        TableDrift table = result.whole();
        Baseline baseline = result.baseline();
        KnownColumns expected = baseline == null ? table.variants().getFirst().shape() : baseline.columns();
        Schema stored = LoadColumns.of(
                expected.with(Objects.requireNonNull(table.expected())), table.variants(), result.rules());
        this.target = table.log() == null ? PartitionColumns.addedTo(stored, files, result.rules()) : stored;
        if (target.columns().isEmpty()) {
            throw new OctaException("-f duckdb: the files have no columns, so there is nothing to load");
        }
        TextFormat seen = new FormatCheck(files, target, result.rules()).format();
        this.projection = new Projection(target, baseline == null ? seen : seen.orElse(baseline.format()));
    }

    /** Fails, and writes nothing, if DuckDB cannot read one of the files. */
    public static void write(DriftResult result, Output out) {
        if (result.whole().variants().isEmpty()) {
            throw new OctaException("-f duckdb: no file gave columns, so there is nothing to load");
        }
        if (!result.whole().files().stream().allMatch(ScannedFile::isFile)) {
            throw new OctaException(
                    "-f duckdb loads files, and a database has none; make the database the --baseline instead");
        }
        for (String line : new DuckDbQuery(result).sql().split("\n", -1)) {
            out.data(line);
            out.write('\n');
        }
    }

    private String sql() {
        Map<Branch, List<ScannedFile>> branches = new LinkedHashMap<>();
        IdentityHashMap<FileSchema, List<String>> values = new IdentityHashMap<>();
        for (ScannedFile file : files) {
            Optional<Schema> named = file.source().storedNames(file.read().schema());
            if (named.isEmpty()) {
                return byTheLog(Objects.requireNonNull(result.whole().log()));
            }
            FileRead read = FileRead.of(file);
            var branch = new Branch(
                    read,
                    values.computeIfAbsent(
                            file.read(),
                            own -> projection.of(own, Alignment.renamed(target, named.get(), result.rules()))),
                    file.read() instanceof FileSchema.Stored stored ? stored.schema() : null,
                    read.takesList() ? "" : file.name());
            if (!hasNoCells(file)) {
                branches.computeIfAbsent(branch, _ -> new ArrayList<>()).add(file);
            }
        }
        if (branches.isEmpty()) {
            return select(target.columns().stream().map(_ -> "").toList(), List.of()) + "\nLIMIT 0";
        }
        String union = branches.entrySet().stream()
                .map(branch -> select(branch.getKey().values(), branch.getValue())
                        + from(branch.getKey().read(), branch.getValue()))
                .collect(joining("\nUNION ALL\n"));
        return "SELECT" + notes(branches.keySet()) + union.substring("SELECT".length());
    }

    private String select(List<String> values, List<ScannedFile> group) {
        List<String> names =
                Sql.names(target.columns().stream().map(Column::name).toList());
        var select = new StringJoiner(",\n  ", "SELECT\n  ", "");
        for (int i = 0; i < names.size(); i++) {
            String value = values.get(i).isEmpty()
                    ? PartitionColumns.value(target.columns().get(i), group, result.rules())
                    : values.get(i);
            select.add(value + " AS " + names.get(i));
        }
        return select.toString();
    }

    private static String from(FileRead read, List<ScannedFile> group) {
        String paths =
                group.stream().map(file -> Sql.path(file.source().location())).collect(joining(",\n    "));
        return "\nFROM " + read.before() + (group.size() == 1 ? paths : "[\n    " + paths + "]") + read.after();
    }

    /** A sheet that has only a header has no range to read. */
    private static boolean hasNoCells(ScannedFile file) {
        return file.read() instanceof FileSchema.Inferred text
                && text.loading() instanceof Loading.Sheet sheet
                && sheet.range().isEmpty();
    }

    private String notes(Set<Branch> branches) {
        Set<String> extensions = new TreeSet<>();
        branches.forEach(
                branch -> Optional.ofNullable(branch.read().extension()).ifPresent(extensions::add));
        return (extensions.isEmpty()
                        ? ""
                        : " /* Needs the DuckDB extensions: " + String.join(", ", extensions) + ". */")
                + (result.whole().complete() ? "" : " /* The scan was incomplete, so some files may be missing. */");
    }

    /** Deleted rows and default values are known only to a reader of the table's log. */
    private String byTheLog(Table.Log log) {
        if (result.scope().common().leftOut() > 0) {
            throw new OctaException("-f duckdb: only the table's own reader gives its rows, and that reads every file;"
                    + " leave out --include and --exclude");
        }
        return "SELECT /* Needs the DuckDB extensions: " + log.format() + ". */ *\nFROM " + log.format() + "_scan("
                + Sql.text(result.location()) + (log.format().equals("iceberg") ? ", allow_moved_paths = true)" : ")");
    }
}
