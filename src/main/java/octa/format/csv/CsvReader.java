package octa.format.csv;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import octa.format.FileSchema;
import octa.format.ReadOptions;
import octa.format.RowConsumer;
import octa.format.RowReader;
import octa.format.text.Decompressor;
import octa.run.Run;
import octa.storage.io.RangeFile;

/** Reads delimited text, and infers its columns from every row. */
@Singleton
public final class CsvReader implements RowReader {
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
        return new CsvFile(file, options, run).columns();
    }

    @Override
    public void readRows(RangeFile file, FileSchema schema, ReadOptions options, RowConsumer rows, Run run)
            throws IOException {
        new CsvFile(file, options, run).rows((FileSchema.Inferred) schema, rows);
    }

    @Override
    public boolean tellsNullFromEmpty() {
        return false;
    }

    @Override
    public String rowUnit() {
        return "line";
    }
}
