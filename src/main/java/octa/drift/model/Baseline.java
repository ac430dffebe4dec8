package octa.drift.model;

import java.util.stream.Stream;
import octa.drift.column.ColumnRules;
import octa.drift.column.KnownColumns;
import octa.format.FileSchema;
import octa.schema.Schema;

/** What the files are expected to be like, as a saved schema or a data file says. */
public record Baseline(KnownColumns columns, ColumnRules rules, TextFormat format, Vocabulary vocabulary) {
    /** A saved schema's types count as stored. */
    public static Baseline saved(Schema schema, ColumnRules rules, TextFormat format) {
        return new Baseline(new KnownColumns(schema, false, true), rules, format, Vocabulary.NONE);
    }

    /** The columns of one file or table, with no rules. */
    public static Baseline of(FileSchema read) {
        return new Baseline(
                KnownColumns.of(read),
                ColumnRules.NONE,
                TextFormat.of(Stream.of(TextFormat.of(read, read.schema()))),
                Vocabulary.NONE.with(Stream.of(read)));
    }

    public Schema schema() {
        return columns.schema();
    }

    public Baseline with(Schema other) {
        return new Baseline(columns.with(other), rules, format, vocabulary);
    }

    public Baseline with(ColumnRules other) {
        return new Baseline(columns, other, format, vocabulary);
    }

    public Baseline with(Vocabulary other) {
        return new Baseline(columns, rules, format, other);
    }
}
