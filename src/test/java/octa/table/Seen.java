package octa.table;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import octa.format.BatchConsumer;
import octa.format.FileSchema;
import octa.format.ReadOptions;
import octa.format.RowReader;
import octa.format.SchemaReader;
import octa.format.Value;
import octa.format.avro.AvroReader;
import octa.format.orc.OrcReader;
import octa.format.parquet.ParquetReader;
import octa.run.Run;
import octa.run.Warning;
import octa.schema.Column;
import octa.schema.Schema;
import octa.storage.TestStorage;
import octa.storage.filter.Filter;
import octa.storage.model.AccessPolicy;
import octa.table.delta.DeltaSource;
import octa.table.iceberg.IcebergSource;
import octa.table.other.HudiSource;
import octa.table.other.PaimonSource;
import octa.table.other.SparkSource;

/** A table of Parquet, Avro or ORC files as the engines see it, in strings that tests can compare. */
public record Seen(Table table, Run run) {
    public static final TableOptions TOP_LEVEL = new TableOptions(Filter.NONE, 0, false, 0);

    private static final List<SchemaReader> READERS = List.of(new ParquetReader(), new AvroReader(), new OrcReader());
    private static final ReadOptions OPTIONS = ReadOptions.defaults("parquet");

    public static Tables tables() {
        return new Tables(
                List.of(
                        new IcebergSource(),
                        new DeltaSource(),
                        new SparkSource(),
                        new HudiSource(),
                        new PaimonSource()),
                READERS);
    }

    public static Seen at(Path root) {
        return at(root, TOP_LEVEL, TestStorage.ANYWHERE);
    }

    public static Seen at(Path root, TableOptions options, AccessPolicy access) {
        var run = new Run();
        return new Seen(tables().one(TestStorage.local().open(root.toString(), access, run), options, run), run);
    }

    public List<String> files() {
        return table.files().stream()
                .map(file -> file.entry().path().toString())
                .toList();
    }

    /** Each as "path code". */
    public List<String> unread() {
        return table.unread().stream()
                .map(unread -> unread.file() + " " + unread.code())
                .toList();
    }

    public List<String> warnings() {
        return run.warnings().stream().map(Warning::code).toList();
    }

    /** The different lists of columns that the files give. */
    public List<String> variants() {
        return table.files().stream()
                .map(file -> text(file.columns(stored(file).schema())))
                .distinct()
                .toList();
    }

    public List<Boolean> asStored() {
        return table.files().stream()
                .map(file -> file.readsAsStored(stored(file).schema()))
                .toList();
    }

    public List<String> rows() throws IOException {
        List<String> rows = new ArrayList<>();
        for (TableFile file : table.files()) {
            FileSchema stored = stored(file);
            var consumer = file.rows(
                    stored.schema(), BatchConsumer.byRow((_, cells) -> rows.add(joined(Arrays.asList(cells)))));
            ((RowReader) reader(file)).readBatches(file.open(), stored, OPTIONS, consumer, run);
        }
        return rows;
    }

    public static String text(Schema schema) {
        return schema.columns().stream().map(Column::toString).collect(Collectors.joining(", "));
    }

    private static SchemaReader reader(TableFile file) {
        return READERS.get(
                file.open().name().endsWith(".avro") ? 1 : file.open().name().endsWith(".orc") ? 2 : 0);
    }

    private FileSchema stored(TableFile file) {
        try {
            return reader(file).read(file.open(), OPTIONS, run);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String joined(List<Value> values) {
        return values.stream().map(Seen::text).collect(Collectors.joining(" "));
    }

    private static String text(Value value) {
        return switch (value) {
            case Value.Null _ -> "null";
            case Value.Int whole -> String.valueOf(whole.value());
            case Value.Real real -> real.value() + "/" + real.bits();
            case Value.Decimal decimal -> decimal.value().toPlainString();
            case Value.Written written -> written.text();
            case Value.Date date -> LocalDate.ofEpochDay(date.epochDay()).toString();
            case Value.Timestamp time ->
                Instant.ofEpochSecond(time.epochSecond(), time.nano()).toString();
            case Value.ListOf list -> "[" + joined(list.items()) + "]";
            case Value.MapOf map -> joined(map.keys()) + ">" + joined(map.values());
            case Value.Struct struct ->
                IntStream.range(0, struct.names().size())
                        .mapToObj(i -> struct.names().get(i) + "="
                                + text(struct.values().get(i)))
                        .collect(Collectors.joining(" ", "{", "}"));
            default -> value.toString();
        };
    }
}
