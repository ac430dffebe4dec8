package octa.drift;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import octa.drift.baseline.SavedSchemas;
import octa.drift.model.DriftRequest;
import octa.drift.model.DriftResult;
import octa.drift.model.FailOn;
import octa.drift.model.TableDrift;
import octa.drift.model.Variant;
import octa.format.SchemaReader;
import octa.format.TextSettings;
import octa.format.arrow.ArrowReader;
import octa.format.avro.AvroReader;
import octa.format.csv.CsvReader;
import octa.format.excel.ExcelReader;
import octa.format.json.JsonReader;
import octa.format.parquet.ParquetReader;
import octa.format.sqlite.SqliteReader;
import octa.run.Run;
import octa.schema.Column;
import octa.schema.Schema;
import octa.storage.TestStorage;
import octa.storage.model.AccessPolicy;
import octa.table.Tables;
import octa.table.delta.DeltaSource;
import octa.table.iceberg.IcebergSource;

/** A folder of data files and the options of its scan. */
public final class Landing {
    private final Path folder;
    private boolean recursive;
    private boolean ignoreCase;
    private boolean strictFormat;
    private DriftRequest.Per per;
    private FailOn failOn = FailOn.ANY;
    private List<String> include = List.of();
    private List<String> exclude = List.of();
    private String baseline;
    private String readAs;
    private TextSettings text = TextSettings.of(null, true, List.of());
    private AccessPolicy access = TestStorage.ANYWHERE;

    public Landing(Path folder) {
        this.folder = folder;
    }

    /** A file named {@code *.cols} stores the columns that its text lists. */
    public Landing file(String name, String content) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.writeString(folder.resolve(name), content);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One file for each list of stored columns: {@code 0.cols}, {@code 1.cols} and so on. */
    public Landing stored(String... columns) {
        for (int i = 0; i < columns.length; i++) {
            file(i + ".cols", columns[i]);
        }
        return this;
    }

    public Landing recursive() {
        recursive = true;
        return this;
    }

    public Landing ignoreCase() {
        ignoreCase = true;
        return this;
    }

    public Landing strictFormat() {
        strictFormat = true;
        return this;
    }

    public Landing perFolder() {
        per = DriftRequest.Per.FOLDER;
        return this;
    }

    public Landing failOn(FailOn level) {
        failOn = level;
        return this;
    }

    public Landing filter(List<String> included, List<String> excluded) {
        include = included;
        exclude = excluded;
        return this;
    }

    /** Writes the baseline in a subfolder, which the scan does not enter. */
    public Landing baseline(String name, String content) {
        return file("expected/" + name, content).baseline(folder.resolve("expected/" + name));
    }

    Landing baseline(Path file) {
        baseline = file.toString();
        return this;
    }

    public Landing readAs(String extension) {
        readAs = extension;
        return this;
    }

    public Landing text(TextSettings options) {
        text = options;
        return this;
    }

    Landing access(AccessPolicy allowed) {
        access = allowed;
        return this;
    }

    public TableDrift scan() {
        return result().whole();
    }

    public DriftResult result() {
        return scan(new Run());
    }

    DriftResult scan(Run run) {
        var request = new DriftRequest(
                folder.toString(),
                new DriftRequest.Selection(include, exclude, recursive, per, false),
                new DriftRequest.Checks(baseline, ignoreCase, strictFormat, failOn),
                readAs,
                text,
                0);
        return new SchemaDrift(
                        TestStorage.local(),
                        new Tables(List.of(new DeltaSource(), new IcebergSource()), readers()),
                        TestStorage.databases(TestStorage.EMPTY),
                        readers(),
                        TestStorage.DEFAULTS,
                        new SavedSchemas(ObjectMapper::new))
                .scan(request, access, run);
    }

    /** Each entry as "severity kind column expected>found". */
    List<String> drift() {
        return scan().drift().stream()
                .map(entry -> entry.severity().id() + " " + entry.kind().id() + " " + entry.column() + " "
                        + entry.expected() + ">" + entry.found())
                .toList();
    }

    static List<List<String>> files(TableDrift result) {
        return result.variants().stream().map(Variant::files).toList();
    }

    static String columns(Schema schema) {
        return schema.columns().stream().map(Column::toString).collect(Collectors.joining(", "));
    }

    private static List<SchemaReader> readers() {
        return List.of(
                new DeclaredReader(),
                new CsvReader(),
                new JsonReader(),
                new ParquetReader(),
                new AvroReader(),
                new ArrowReader(),
                new SqliteReader(),
                new ExcelReader());
    }
}
