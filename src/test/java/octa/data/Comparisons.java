package octa.data;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import octa.config.Environment;
import octa.data.model.DataRequest;
import octa.data.model.DataResult;
import octa.data.rule.Rule;
import octa.data.rule.Statements;
import octa.format.SchemaReader;
import octa.format.TextSettings;
import octa.format.arrow.ArrowReader;
import octa.format.avro.AvroReader;
import octa.format.csv.CsvReader;
import octa.format.excel.ExcelReader;
import octa.format.json.JsonReader;
import octa.format.orc.OrcReader;
import octa.format.parquet.ParquetReader;
import octa.format.sqlite.SqliteReader;
import octa.run.Run;
import octa.storage.Storage;
import octa.storage.TestStorage;
import octa.storage.model.AccessPolicy;
import octa.table.Tables;
import octa.table.delta.DeltaSource;
import octa.table.iceberg.IcebergSource;

/** Builds a comparison of local tables, with the real readers. */
public final class Comparisons {
    private final List<String> tables;
    private Statements stated = Statements.NONE;
    private String rules;
    private boolean allRows;
    private DataRequest.Per per;
    private List<String> exclude = List.of();
    private TextSettings text = TextSettings.DETECTED;
    private int examples = 100;
    private String readAs;
    private String oldVersion;
    private String newVersion;

    private Storage storage = TestStorage.local();
    private Environment environment = TestStorage.EMPTY;
    private AccessPolicy access = TestStorage.ANYWHERE;
    private Run run = new Run();

    private Comparisons(String older, String newer) {
        tables = List.of(older, newer);
    }

    public static Comparisons of(Path older, Path newer) {
        return of(older.toString(), newer.toString());
    }

    public static Comparisons of(String older, String newer) {
        return new Comparisons(older, newer);
    }

    /** The variables and saved connections that a database is reached with. */
    public Comparisons in(Environment other) {
        environment = other;
        return this;
    }

    public Comparisons as(AccessPolicy policy) {
        access = policy;
        return this;
    }

    public Comparisons during(Run other) {
        run = other;
        return this;
    }

    /** Each side is a path, or a location that the storage reaches. */
    public static Comparisons on(Storage storage, Object older, Object newer) {
        var comparisons = of(older.toString(), newer.toString());
        comparisons.storage = storage;
        return comparisons;
    }

    public Comparisons with(Rule rule, String... values) {
        stated = stated.plus(rule, List.of(values));
        return this;
    }

    public Comparisons key(String... columns) {
        return with(Rule.KEY, columns);
    }

    public Comparisons tolerance(double relative) {
        return with(Rule.TOLERANCE, Double.toString(relative));
    }

    public Comparisons ignoring(String... columns) {
        return with(Rule.IGNORE_COLUMNS, columns);
    }

    public Comparisons rules(Path file) {
        rules = file.toString();
        return this;
    }

    public Comparisons versions(Object older, Object newer) {
        oldVersion = Objects.toString(older, null);
        newVersion = Objects.toString(newer, null);
        return this;
    }

    public Comparisons allRows() {
        allRows = true;
        return this;
    }

    public Comparisons per(DataRequest.Per unit) {
        per = unit;
        return this;
    }

    public Comparisons excluding(String... patterns) {
        exclude = List.of(patterns);
        return this;
    }

    public Comparisons text(TextSettings settings) {
        text = settings;
        return this;
    }

    public Comparisons readAs(String extension) {
        readAs = extension;
        return this;
    }

    public Comparisons examples(int most) {
        examples = most;
        return this;
    }

    public DataResult run() {
        List<SchemaReader> readers = List.of(
                new ParquetReader(),
                new AvroReader(),
                new ArrowReader(),
                new OrcReader(),
                new SqliteReader(),
                new CsvReader(),
                new JsonReader(),
                new ExcelReader());
        var request = new DataRequest(
                tables,
                oldVersion,
                newVersion,
                stated,
                rules,
                per,
                false,
                List.of(),
                exclude,
                readAs,
                text,
                examples,
                allRows,
                0);
        var sources = new Tables(List.of(new IcebergSource(), new DeltaSource()), readers);
        return new DataComparer(storage, sources, TestStorage.databases(environment), readers)
                .compare(request, access, run);
    }
}
