package octa.format.json;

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
        return JsonFile.columns(file, options, run);
    }

    @Override
    public void readRows(RangeFile file, FileSchema schema, ReadOptions options, RowConsumer rows, Run run)
            throws IOException {
        JsonFile.rows(file, (FileSchema.Inferred) schema, options, rows, run);
    }

    @Override
    public String rowUnit() {
        return "line";
    }
}
