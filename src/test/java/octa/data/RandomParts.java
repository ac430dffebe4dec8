package octa.data;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import octa.table.DataFile;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Writes a table as parts of random formats, sizes and orders of rows and columns. */
final class RandomParts {
    /** A column, the values that it may have besides null, and its type in Parquet, Avro and SQLite. */
    @SuppressWarnings("ImmutableEnumChecker") // Nothing writes to the values.
    enum Field {
        // A double cannot tell the last two apart.
        id("int64 %s", "\"long\"", "INTEGER", 1L, 2L, 3L, -4L, 50L, 9007199254740992L, 9007199254740993L),
        amount("double %s", "\"double\"", "REAL", 0.1, 0.30000000000000004, 0.3, 2.0, -1.5e-7),
        name("binary %s (STRING)", "\"string\"", "TEXT", "a", "a ", "A", "b,c", "say \"hi\"", "two\nlines", "é"),
        day(
                "int32 %s (DATE)",
                "{\"type\":\"int\",\"logicalType\":\"date\"}",
                "DATE",
                LocalDate.of(2026, 1, 2),
                LocalDate.of(1969, 12, 31)),
        paid("boolean %s", "\"boolean\"", "BOOLEAN", true, false),
        shelf("int64 %s", "\"long\"", "INTEGER", 1L, 20L);

        private final String parquet;
        private final String avro;
        private final String sqlite;
        private final Object[] values;

        Field(String parquet, String avro, String sqlite, Object... values) {
            this.parquet = parquet;
            this.avro = avro;
            this.sqlite = sqlite;
            this.values = values;
        }

        Object any(Random random) {
            return this != id && random.nextInt(6) == 0 ? null : values[random.nextInt(values.length)];
        }
    }

    private final Random random;
    private int count;
    private Spelling spelling;
    private boolean onlyText;
    private boolean wroteParquet;

    RandomParts(Random random) {
        this.random = random;
    }

    /** How one side's text files write their values. A side keeps to it, however it is split. */
    private record Spelling(String delimiter, List<String> booleans, boolean allDigits, String dates, String folders) {
        /** Only a stored type can show that t is a boolean, or that 17 digits are a double. */
        static Spelling any(Random random, boolean besideStored) {
            return new Spelling(
                    pick(random, List.of(",", ", ", ";", "\t")),
                    besideStored
                            ? pick(random, List.of(List.of("f", "t"), List.of("0", "1")))
                            : List.of("false", "true"),
                    besideStored && random.nextBoolean(),
                    pick(random, List.of("uuuu-MM-dd", "d MMM uuuu", "uuuu-MM-dd'-00.00.00.000000'")),
                    pick(random, List.of("%d", "%02d")));
        }

        private static <T> T pick(Random random, List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }

        String cell(Object value) {
            return switch (value) {
                case null -> "";
                case String text -> '"' + text.replace("\"", "\"\"") + '"';
                case Boolean truth -> booleans.get(truth ? 1 : 0);
                case LocalDate date ->
                    DateTimeFormatter.ofPattern(dates, Locale.US).format(date);
                case Double number ->
                    (allDigits ? withSeventeenDigits(number) : number.toString())
                            .replace('.', delimiter.equals(";") ? ',' : '.');
                default -> value.toString();
            };
        }

        /** As C's %.17g. */
        private static String withSeventeenDigits(double number) {
            return new BigDecimal(number)
                    .round(new MathContext(17))
                    .stripTrailingZeros()
                    .toString();
        }
    }

    /** Half of the tables are partitioned by {@code shelf}. A third are all text, split at random. */
    void write(Path folder, List<Map<Field, Object>> table) throws IOException, SQLException {
        List<Map<Field, Object>> rows = new ArrayList<>(table);
        Collections.shuffle(rows, random);
        boolean partitioned = random.nextBoolean();
        spelling = Spelling.any(random, wroteParquet);
        onlyText = random.nextInt(3) == 0;
        Function<Map<Field, Object>, String> place = row -> !partitioned
                ? "."
                : "shelf="
                        + (row.get(Field.shelf) == null
                                ? "__HIVE_DEFAULT_PARTITION__"
                                : spelling.folders.formatted(row.get(Field.shelf)));
        for (var group : rows.stream().collect(Collectors.groupingBy(place)).entrySet()) {
            for (List<Map<Field, Object>> rest = group.getValue(); !rest.isEmpty(); ) {
                int size = 1 + random.nextInt(rest.size());
                List<Field> fields = new ArrayList<>(List.of(Field.values()));
                fields.removeIf(field -> partitioned && field == Field.shelf);
                Collections.shuffle(fields, random);
                part(Files.createDirectories(folder.resolve(group.getKey())), fields, rest.subList(0, size));
                rest = rest.subList(size, rest.size());
            }
        }
    }

    private void part(Path folder, List<Field> fields, List<Map<Field, Object>> rows) throws IOException, SQLException {
        String name = "part-" + count++;
        boolean fitsExcel = rows.stream().allMatch(row -> (Long) row.get(Field.id) < 100);
        switch (onlyText ? 2 : random.nextInt(fitsExcel ? 6 : 5)) {
            case 0 -> parquet(folder.resolve(name + ".parquet"), fields, rows);
            case 1 -> avro(folder.resolve(name + ".avro"), fields, rows);
            case 2 -> csv(folder.resolve(name + ".csv"), fields, rows);
            case 3 -> json(folder.resolve(name + ".jsonl"), fields, rows);
            case 4 -> sqlite(folder.resolve(name + ".sqlite"), fields, rows);
            default -> excel(folder.resolve(name + ".xlsx"), fields, rows);
        }
    }

    private void parquet(Path file, List<Field> fields, List<Map<Field, Object>> rows) throws IOException {
        wroteParquet = true;
        DataFile.write(
                file,
                joined(fields, field -> "optional " + field.parquet.formatted(field) + ";", " "),
                rows.stream()
                        .map(row -> fields.stream()
                                .map(field -> binary(row.get(field)))
                                .toList())
                        .toArray(List<?>[]::new));
    }

    private static void avro(Path file, List<Field> fields, List<Map<Field, Object>> rows) throws IOException {
        Schema schema = new Schema.Parser()
                .parse("{\"type\":\"record\",\"name\":\"r\",\"fields\":[%s]}"
                        .formatted(joined(
                                fields,
                                field -> "{\"name\":\"%s\",\"type\":[\"null\",%s]}".formatted(field, field.avro),
                                ",")));
        try (var out = new DataFileWriter<GenericData.Record>(new GenericDatumWriter<>(schema))) {
            out.create(schema, file.toFile());
            for (Map<Field, Object> row : rows) {
                var record = new GenericData.Record(schema);
                fields.forEach(field -> record.put(field.name(), binary(row.get(field))));
                out.append(record);
            }
        }
    }

    private void csv(Path file, List<Field> fields, List<Map<Field, Object>> rows) throws IOException {
        List<String> lines = new ArrayList<>(List.of(joined(fields, Field::name, spelling.delimiter)));
        rows.forEach(row -> lines.add(joined(fields, field -> spelling.cell(row.get(field)), spelling.delimiter)));
        Files.write(file, lines);
    }

    private static void json(Path file, List<Field> fields, List<Map<Field, Object>> rows) throws IOException {
        var mapper = new ObjectMapper();
        List<String> lines = new ArrayList<>();
        for (Map<Field, Object> row : rows) {
            Map<Field, Object> object = new LinkedHashMap<>();
            fields.forEach(field -> object.put(field, textual(row.get(field))));
            lines.add(mapper.writeValueAsString(object));
        }
        Files.write(file, lines);
    }

    private static void sqlite(Path file, List<Field> fields, List<Map<Field, Object>> rows) throws SQLException {
        try (var database = DriverManager.getConnection("jdbc:sqlite:" + file + "?synchronous=OFF");
                var create = database.createStatement()) {
            create.execute("CREATE TABLE t (" + joined(fields, field -> field + " " + field.sqlite, ",") + ")");
            try (var insert =
                    database.prepareStatement("INSERT INTO t VALUES (" + joined(fields, _ -> "?", ",") + ")")) {
                for (Map<Field, Object> row : rows) {
                    for (int i = 0; i < fields.size(); i++) {
                        insert.setObject(i + 1, textual(row.get(fields.get(i))));
                    }
                    insert.execute();
                }
            }
        }
    }

    private static void excel(Path file, List<Field> fields, List<Map<Field, Object>> rows) throws IOException {
        try (OutputStream out = Files.newOutputStream(file);
                var book = new Workbook(out, "test", "1.0")) {
            Worksheet sheet = book.newWorksheet("data");
            for (int column = 0; column < fields.size(); column++) {
                sheet.value(0, column, fields.get(column).name());
                for (int row = 1; row <= rows.size(); row++) {
                    switch (rows.get(row - 1).get(fields.get(column))) {
                        case null -> {}
                        case Number number -> sheet.value(row, column, number);
                        case Boolean truth -> sheet.value(row, column, truth);
                        case LocalDate date -> {
                            sheet.value(row, column, date);
                            sheet.style(row, column).format("yyyy-mm-dd").set();
                        }
                        case Object text -> sheet.value(row, column, text.toString());
                    }
                }
            }
        }
    }

    private static Object binary(Object value) {
        return value instanceof LocalDate date ? (Object) (int) date.toEpochDay() : value;
    }

    private static Object textual(Object value) {
        return value instanceof LocalDate date ? date.toString() : value;
    }

    private static String joined(List<Field> fields, Function<Field, String> text, String separator) {
        return fields.stream().map(text).collect(Collectors.joining(separator));
    }
}
