package octa.format.json;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import octa.format.BatchConsumer;
import octa.format.FileSchema;
import octa.format.ReadOptions;
import octa.format.RowBatcher;
import octa.format.RowReader;
import octa.format.text.Decompressor;
import octa.run.Run;
import octa.storage.io.RangeFile;

/** Reads JSON and JSON Lines, and infers the columns from every record. */
@Singleton
public final class JsonReader implements RowReader {
    @Override
    public String name() {
        return "JSON";
    }

    @Override
    public List<String> extensions() {
        return Decompressor.extensions("json", "jsonl", "ndjson");
    }

    @Override
    public boolean recognises(byte[] head) {
        return false;
    }

    @Override
    public FileSchema read(RangeFile file, ReadOptions options, Run run) throws IOException {
        return JsonFile.columns(file, options, false, run);
    }

    @Override
    public FileSchema rowSchema(RangeFile file, ReadOptions options, Run run) throws IOException {
        return file.size() == 0 ? JsonFile.withoutRecords() : JsonFile.columns(file, options, true, run);
    }

    /** A query without rows gives a JSON Lines file without bytes. */
    @Override
    public boolean mayBeEmpty(String extension) {
        return extension.equals("jsonl") || extension.equals("ndjson");
    }

    @Override
    public void readBatches(RangeFile file, FileSchema schema, ReadOptions options, BatchConsumer batches, Run run)
            throws IOException {
        if (file.size() > 0) {
            var rows = new RowBatcher(batches);
            JsonFile.rows(file, (FileSchema.Inferred) schema, options, rows, run);
            rows.flush();
        }
    }

    @Override
    public String rowUnit() {
        return "line";
    }
}
