package octa.format.json;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import octa.format.FileSchema;
import octa.format.ReadOptions;
import octa.format.SchemaReader;
import octa.format.text.Decompressor;
import octa.run.Run;
import octa.storage.io.RangeFile;

/** Infers the columns of a JSON or JSON Lines file from every record. */
@Singleton
public final class JsonReader implements SchemaReader {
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
        return JsonFile.read(file, options, run);
    }
}
