package octa.format.csv;

import java.io.IOException;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import octa.format.BatchConsumer;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.Loading;
import octa.format.ReadOptions;
import octa.format.RowReader;
import octa.format.TextSettings;
import octa.format.csv.QuotingRule.QuoteSigns;
import octa.format.infer.Findings;
import octa.format.layout.TableValues;
import octa.format.layout.TextTable;
import octa.format.support.Refusals;
import octa.format.text.MemoryBudget;
import octa.format.text.TextSource;
import octa.run.Run;
import octa.storage.io.RangeFile;
import org.jspecify.annotations.Nullable;

/** Reads one delimited file: once, or again if a {@link QuotingRule} holds. */
final class CsvFile {
    private static final int SAMPLED_LINES = 2000;

    private final RangeFile file;
    private final ReadOptions options;
    private final Run run;
    private long lastLine = Long.MAX_VALUE;
    private @Nullable Dialect tried;
    private QuoteSigns signs = new QuoteSigns();

    CsvFile(RangeFile file, ReadOptions options, Run run) {
        this.file = file;
        this.options = options;
        this.run = run;
    }

    FileSchema columns() throws IOException {
        FileSchema plain;
        try {
            plain = infer(UnaryOperator.identity(), new Findings());
        } catch (FormatException e) {
            FileSchema other = withOtherQuoting();
            if (other == null) {
                throw e;
            }
            return other;
        }
        FileSchema other = withOtherQuoting();
        return other == null ? plain : other;
    }

    /** Null if those rows leave a doubt, which all of the rows must then settle. */
    @Nullable
    FileSchema columnsOfFirstRows() throws IOException {
        lastLine =
                (long) SAMPLED_LINES + Objects.requireNonNullElse(options.text().headerRow(), 0);
        try {
            FileSchema sampled = infer(UnaryOperator.identity(), new Findings());
            return suggestsOtherQuoting() ? null : sampled;
        } catch (FormatException _) {
            return null;
        }
    }

    private boolean suggestsOtherQuoting() {
        Dialect dialect = tried;
        return dialect != null
                && Stream.of(QuotingRule.values()).anyMatch(rule -> rule.holds(dialect, signs, options.text()));
    }

    private @Nullable FileSchema withOtherQuoting() throws IOException {
        Dialect first = tried;
        QuoteSigns seen = signs;
        for (QuotingRule rule : QuotingRule.values()) {
            if (first == null || !rule.holds(first, seen, options.text())) {
                continue;
            }
            var findings = new Findings();
            if (rule == QuotingRule.UNQUOTED) {
                findings.warn(
                        "quotes-as-text",
                        "",
                        "its quotes were read as text, since the one on line " + seen.joiningLine
                                + " would join rows; --quote settles it");
            }
            try {
                return infer(rule::apply, findings);
            } catch (FormatException _) {
                // Then the file is not written that way, and the first reading stands.
            }
        }
        return null;
    }

    private FileSchema infer(UnaryOperator<Dialect> quoting, Findings findings) throws IOException {
        return TextSource.read(file, options, "CSV", run, text -> {
            try (var budget = new MemoryBudget(run)) {
                Dialect dialect = quoting.apply(DialectFinder.find(text, options, budget));
                TextSettings settings = dialect.complete(options.text());
                var scanner = new CsvScanner(text, text.head().length, dialect, budget);
                tried = dialect;
                signs = scanner.signs();
                TextTable.Found table;
                try {
                    table = new TextTable(dialect.kind(), settings, budget, findings)
                            .read(row -> scanner.next(row) && row.line() <= lastLine);
                } catch (FormatException e) {
                    scanner.lookForBackslash();
                    throw e;
                }
                if (table.columns().isEmpty()) {
                    throw new FormatException(FormatException.Code.EMPTY, "empty: it holds nothing but blank lines");
                }
                findings.describeEncoding(text);
                scanner.describeSpelling(findings);
                findings.spelledWith("sep= line", DialectFinder.hasSepLine(text));
                if (table.columns().size() > 1) {
                    findings.spelled("delimiter", dialect.name());
                }
                return findings.toSchema(table.columns(), true, loading(text, dialect, settings, table));
            }
        });
    }

    private static Loading loading(TextSource text, Dialect dialect, TextSettings settings, TextTable.Found table) {
        return new Loading.Delimited(
                text.charset(),
                text.packing(),
                dialect.delimiter(),
                orNull(dialect.quote()),
                orNull(dialect.escape()),
                orNull(dialect.comment()),
                settings.nullValues(),
                table.linesAbove(),
                table.cellsPerRow(),
                table.hasFooter() ? table.rows() : -1);
    }

    private static @Nullable Character orNull(char mark) {
        return mark == TextSettings.NONE ? null : mark;
    }

    private static char orNone(@Nullable Character mark) {
        return mark == null ? TextSettings.NONE : mark;
    }

    /** The quoting is that which gave {@code schema}. If that was {@code sampled}, the other rows must bear it out. */
    void rows(FileSchema.Inferred schema, boolean sampled, BatchConsumer rows) throws IOException {
        var loading = (Loading.Delimited) schema.loading();
        TextSource.read(file, options, "CSV", run, text -> {
            try (var budget = new MemoryBudget(run)) {
                Dialect dialect = DialectFinder.find(text, options, budget)
                        .withQuoting(orNone(loading.quote()), orNone(loading.escape()));
                var scanner = new CsvScanner(text, text.head().length, dialect, budget);
                var values = new TableValues(
                        dialect.kind(),
                        dialect.complete(options.text()),
                        schema.schema().columns().size(),
                        0);
                // Other quoting than the usual was chosen from all the rows.
                boolean usual = loading.quote() != null && loading.escape() == null;
                tried = sampled && usual ? dialect : null;
                signs = scanner.signs();
                boolean fits;
                try {
                    fits = values.read(scanner, budget, rows);
                } catch (FormatException e) {
                    scanner.lookForBackslash();
                    throw suggestsOtherQuoting() ? new RowReader.SampleMisled() : e;
                }
                if (!fits || suggestsOtherQuoting()) {
                    throw sampled ? new RowReader.SampleMisled() : Refusals.corrupt("it changed while it was read");
                }
                text.requireUndamaged();
                return schema;
            }
        });
    }
}
