package octa.report.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import octa.drift.model.ScannedFile;
import octa.error.OctaException;
import octa.format.FileSchema;
import octa.format.Loading;
import octa.format.Loading.Packing;
import octa.format.SchemaReader;
import octa.schema.Column;
import org.jspecify.annotations.Nullable;

/**
 * The FROM clause that reads a file as octa did, in the two parts around its path. It gives the file's columns as
 * {@code c1}, {@code c2} and so on, and for a list of files their {@code file_index}.
 *
 * @param takesList files with an equal clause can be read at once
 * @param extension the DuckDB extension that it needs, if that is not built in
 */
record FileRead(
        String before,
        String after,
        boolean takesList,
        @Nullable String extension) {
    static FileRead of(ScannedFile file) {
        List<Column> columns = file.read().schema().columns();
        if (file.source().location().matches("(sftp|davs?)://.*")) {
            throw cannot(file, "on SFTP or WebDAV");
        }
        return switch (file.read()) {
            case FileSchema.Stored stored -> stored(file, stored, " AS t(" + cells(columns.size()) + ")");
            case FileSchema.Inferred text ->
                switch (text.loading()) {
                    case Loading.Delimited dialect -> CsvRead.of(file, dialect, columns.size());
                    case Loading.Json json -> json(file, json, columns);
                    case Loading.Sheet sheet -> sheet(file, sheet, columns.size());
                };
        };
    }

    static String cell(int position) {
        return "c" + (position + 1);
    }

    private static FileRead stored(ScannedFile file, FileSchema.Stored stored, String aliases) {
        return switch (file.reader().extensions().getFirst()) {
            case "parquet" -> new FileRead("read_parquet(", ", hive_partitioning = false)" + aliases, true, null);
            case "avro" -> new FileRead("read_avro(", ")" + aliases, false, "avro");
            case "arrow" -> new FileRead("read_arrow(", ")" + aliases, false, "nanoarrow");
            case "sqlite" ->
                new FileRead(
                        "sqlite_scan(",
                        ", " + Sql.text(Objects.requireNonNull(stored.table())) + ")" + aliases,
                        false,
                        "sqlite");
            default -> throw cannot(file, "in the " + file.reader().name() + " format");
        };
    }

    /** Values stay JSON, and keys are looked up by pointer, since DuckDB's own columns would ignore their case. */
    private static FileRead json(ScannedFile file, Loading.Json json, List<Column> columns) {
        if (!json.charset().equals(UTF_8)) {
            throw cannot(file, "of JSON in " + json.charset());
        }
        IntFunction<String> key = i -> NestedCasts.pointer(columns.get(i).name());
        String call = ", format = " + (json.layout() == Loading.JsonLayout.ARRAY ? "'array'" : "'unstructured'")
                + compression(file, json.packing()) + ", maximum_object_size = "
                + (json.layout() == Loading.JsonLayout.ARRAY
                                || json.layout() == Loading.JsonLayout.LINES
                                || json.packing() != Packing.NONE
                        ? SchemaReader.MAX_BYTES
                        : Math.max(SchemaReader.MAX_BYTES, file.entry().size()))
                + ", hive_partitioning = false)";
        int width = columns.size();
        if (json.layout() == Loading.JsonLayout.BY_COLUMN) {
            String lists = each(
                    width, i -> "unnest(json_extract(json_extract(json, " + key.apply(i) + "), '$.*')) AS " + cell(i));
            return new FileRead("(SELECT file_index, " + lists + "\n  FROM read_json_objects(", call + ")", true, null);
        }
        String record = switch (json.layout()) {
            case SPLIT, TABLE -> "unnest(json_extract(json, '$.data[*]'))";
            case KEYED -> "unnest(json_extract(json, '$.*'))";
            default -> "json";
        };
        String keys = each(width, json.layout() == Loading.JsonLayout.SPLIT ? i -> "'/" + i + "'" : key);
        String values = width == 0 ? record : "json_extract(" + record + ", [" + keys + "])";
        return new FileRead(
                "(SELECT file_index, " + each(width, i -> "v[" + (i + 1) + "] AS " + cell(i))
                        + " FROM (\n  SELECT file_index, " + values + " AS v\n  FROM read_json_objects(",
                call + "))",
                true,
                null);
    }

    private static FileRead sheet(ScannedFile file, Loading.Sheet sheet, int columns) {
        if (file.name().toLowerCase(Locale.ROOT).matches(".*\\.(xls|ods)")) {
            throw cannot(file, "in the .xls or .ods format");
        }
        return new FileRead(
                "read_xlsx(",
                ", sheet = " + Sql.text(sheet.sheetName()) + ", range = " + Sql.text(sheet.range())
                        + ", header = false, all_varchar = true, stop_at_empty = false) AS t(" + cells(columns) + ")"
                        + "\nWHERE trim(concat(" + cells(columns) + ")) <> ''",
                false,
                "excel");
    }

    static String compression(ScannedFile file, Packing packing) {
        return ", compression = "
                + switch (packing) {
                    case NONE -> "'uncompressed'";
                    case GZIP -> "'gzip'";
                    case ZSTD -> "'zstd'";
                    case BZIP2, XZ, ZIP ->
                        throw cannot(file, "packed with " + packing.name().toLowerCase(Locale.ROOT));
                };
    }

    private static String cells(int count) {
        return each(count, FileRead::cell);
    }

    static String each(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(joining(", "));
    }

    static OctaException cannot(ScannedFile file, String what) {
        return new OctaException("-f duckdb: " + file.name() + ": DuckDB reads no files " + what
                + "; convert or copy it, or leave it out with --exclude");
    }
}
