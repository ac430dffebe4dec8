package octa.format.csv;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import octa.format.BatchConsumer;
import octa.format.FileSchema;
import octa.format.ReadOptions;
import octa.format.RowReader;
import octa.format.text.Decompressor;
import octa.run.Run;
import octa.storage.io.RangeFile;

/** Reads delimited text, and infers its columns from every row. */
@Singleton
public final class CsvReader implements RowReader {
    /** A smaller file is read twice, which costs next to nothing. */
    private static final int SAMPLED_BYTES = 1 << 20;

    private final boolean bySample;

    public CsvReader() {
        this(false);
    }

    private CsvReader(boolean bySample) {
        this.bySample = bySample;
    }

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
    public RowReader bySample() {
        return new CsvReader(true);
    }

    @Override
    public FileSchema rowSchema(RangeFile file, ReadOptions options, Run run) throws IOException {
        FileSchema sampled = isSampled(file) ? new CsvFile(file, options, run).columnsOfFirstRows() : null;
        return sampled == null ? read(file, options, run) : sampled;
    }

    @Override
    public void readBatches(RangeFile file, FileSchema schema, ReadOptions options, BatchConsumer batches, Run run)
            throws IOException {
        new CsvFile(file, options, run).rows((FileSchema.Inferred) schema, isSampled(file), batches);
    }

    private boolean isSampled(RangeFile file) throws IOException {
        return bySample && file.size() > SAMPLED_BYTES;
    }

    @Override
    public String rowUnit() {
        return "line";
    }
}
