package octa.report.duckdb;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import octa.drift.column.ColumnRules;
import octa.drift.model.ScannedFile;
import octa.format.Value;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.Schema;

/** The columns whose values come from {@code key=value} folders or from a table's log. */
final class PartitionColumns {
    private PartitionColumns() {}

    /** A column that the files do not store is null, unless their folders or the table's log give it a value. */
    static String value(Column column, List<ScannedFile> group, ColumnRules rules) {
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
    static Schema addedTo(Schema stored, List<ScannedFile> files, ColumnRules rules) {
        Map<String, Column> keys = new LinkedHashMap<>();
        for (ScannedFile file : files) {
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
}
