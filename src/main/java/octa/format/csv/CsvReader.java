package octa.format.csv;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.Loading;
import octa.format.ReadOptions;
import octa.format.SchemaReader;
import octa.format.infer.Findings;
import octa.format.layout.TextTable;
import octa.format.text.Decompressor;
import octa.format.text.MemoryBudget;
import octa.format.text.TextSource;
import octa.run.Run;
import octa.schema.Column;
import octa.storage.io.RangeFile;

/** Infers the columns of a CSV, TSV or PSV file from every row. */
@Singleton
public final class CsvReader implements SchemaReader {
    @Override
    public String name() {
        return "CSV";
    }

    @Override
    public List<String> extensions() {
        return Decompressor.extensions("csv", "tsv", "psv", "tab");
    }

    @Override
    public boolean recognises(byte[] head) {
        return false;
    }

    @Override
    public FileSchema read(RangeFile file, ReadOptions options, Run run) throws IOException {
        return TextSource.read(file, options, name(), run, text -> read(text, options, run));
    }

    private static FileSchema read(TextSource text, ReadOptions options, Run run) throws IOException {
        try (var allowance = new MemoryBudget(run)) {
            Dialect dialect = Dialect.of(text, options, allowance);
            text.skipNBytes(dialect.preludeLength());
            boolean hasPrelude = dialect.preludeLength() > 0;
            var scanner = new CsvScanner(text, text.head().length, dialect.delimiter(), hasPrelude ? 2 : 1, allowance);
            var findings = new Findings();
            var layout = new TextTable.Layout.Delimited(dialect.name(), dialect.delimiter() == ';');
            List<Column> columns = new TextTable(layout, options, allowance, findings).read(scanner);
            if (columns.isEmpty()) {
                throw new FormatException(FormatException.Code.EMPTY, "empty: it holds nothing but blank lines");
            }
            findings.describeEncoding(text);
            scanner.describeSpelling(findings);
            findings.spelledWith("sep= line", hasPrelude);
            if (columns.size() > 1) {
                findings.spelled("delimiter", dialect.name());
            }
            return findings.toSchema(
                    columns,
                    true,
                    new Loading.Delimited(
                            text.charset(),
                            text.packing(),
                            dialect.delimiter(),
                            '"',
                            null,
                            null,
                            options.text().nullValues(),
                            options.text().header() ? 1 : 0,
                            columns.size(),
                            -1));
        }
    }
}
