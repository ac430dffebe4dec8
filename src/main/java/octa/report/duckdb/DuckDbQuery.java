package octa.report.duckdb;

import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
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
import octa.drift.explain.Alignment;
import octa.drift.explain.FormatCheck;
import octa.drift.explain.LoadColumns;
import octa.drift.model.Baseline;
import octa.drift.model.ColumnRules;
import octa.drift.model.DriftResult;
import octa.drift.model.KnownColumns;
import octa.drift.model.ScannedFile;
import octa.drift.model.TableDrift;
import octa.drift.model.TextFormat;
import octa.error.OctaException;
import octa.format.FileSchema;
import octa.format.Loading;
import octa.format.Value;
import octa.report.Output;
import octa.schema.Column;
import octa.schema.DataType;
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
        this.target = withPartitionKeys(stored, files);
        TextFormat seen = new FormatCheck(files, target, result.rules()).format();
        this.projection = new Projection(target, baseline == null ? seen : seen.orElse(baseline.format()));
    }

    /** Fails, and writes nothing, if DuckDB cannot read one of the files. */
    public static void write(DriftResult result, Output out) {
        if (result.whole().variants().isEmpty()) {
            throw new OctaException("-f duckdb: no file gave columns, so there is nothing to load");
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
            String value =
                    values.get(i).isEmpty() ? fromPartitions(target.columns().get(i), group) : values.get(i);
            select.add(value + " AS " + names.get(i));
        }
        return select.toString();
    }

    private static String from(FileRead read, List<ScannedFile> group) {
        String paths =
                group.stream().map(file -> Sql.path(file.source().location())).collect(joining(",\n    "));
        return "\nFROM " + read.before() + (group.size() == 1 ? paths : "[\n    " + paths + "]") + read.after();
    }

    /** A column that the files do not store is null, unless their folders or the table's log give it a value. */
    private String fromPartitions(Column column, List<ScannedFile> group) {
        ColumnRules rules = result.rules();
        List<String> values = group.stream()
                .map(file -> file.source().partition().entrySet().stream()
                        .filter(key -> rules.form(key.getKey()).equals(rules.form(column.name())))
                        .map(key -> Sql.literal(key.getValue()))
                        .findFirst()
                        .orElse("NULL"))
                .toList();
        String value = values.stream().distinct().count() > 1
                ? "[" + String.join(", ", values) + "][CAST(file_index AS BIGINT) + 1]"
                : values.isEmpty() ? "NULL" : values.getFirst();
        return Sql.cast(value, Sql.type(column.type()));
    }

    /** A key whose values are all whole numbers, or all dates, gets that type. */
    private Schema withPartitionKeys(Schema stored, List<ScannedFile> all) {
        ColumnRules rules = result.rules();
        Map<String, Column> keys = new LinkedHashMap<>();
        for (ScannedFile file : result.whole().log() == null ? all : List.<ScannedFile>of()) {
            file.source()
                    .partition()
                    .forEach((key, value) -> keys.merge(
                            rules.form(key),
                            new Column(key, typeOf(value)),
                            (one, other) -> one.withType(wider(one.type(), other.type()))));
        }
        stored.columns().forEach(column -> keys.remove(rules.form(column.name())));
        List<Column> columns = new ArrayList<>(stored.columns());
        columns.addAll(keys.values());
        if (columns.isEmpty()) {
            throw new OctaException("-f duckdb: the files have no columns, so there is nothing to load");
        }
        return new Schema(columns);
    }

    private static DataType typeOf(Value value) {
        if (!(value instanceof Value.Written written)) {
            return DataType.Simple.NULL;
        }
        if (written.text().matches("0|-?[1-9]\\d{0,17}")) {
            return DataType.Simple.INT64;
        }
        try {
            return LocalDate.parse(written.text()).getYear() > 0 ? DataType.Simple.DATE32 : DataType.Simple.UTF8;
        } catch (DateTimeParseException _) {
            return DataType.Simple.UTF8;
        }
    }

    private static DataType wider(DataType one, DataType other) {
        return one == DataType.Simple.NULL || one.equals(other)
                ? other
                : other == DataType.Simple.NULL ? one : DataType.Simple.UTF8;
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
