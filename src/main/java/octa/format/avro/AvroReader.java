package octa.format.avro;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import octa.format.BatchConsumer;
import octa.format.FileSchema;
import octa.format.ReadOptions;
import octa.format.RowReader;
import octa.format.support.FileWindow;
import octa.format.support.Magic;
import octa.format.support.RowEmitter;
import octa.format.support.SchemaCache;
import octa.format.support.Slice;
import octa.format.support.WriterNotes;
import octa.run.Run;
import octa.storage.io.RangeFile;

@Singleton
public final class AvroReader implements RowReader {
    private final SchemaCache stored = new SchemaCache();
    private final SchemaCache ofRows = new SchemaCache();

    @Override
    public String name() {
        return "Avro";
    }

    @Override
    public List<String> extensions() {
        return List.of("avro");
    }

    @Override
    public boolean recognises(byte[] head) {
        return Magic.AVRO.starts(new Slice(head));
    }

    @Override
    public FileSchema read(RangeFile file, ReadOptions options, Run run) throws IOException {
        return read(file, stored, false);
    }

    @Override
    public FileSchema rowSchema(RangeFile file, ReadOptions options, Run run) throws IOException {
        return read(file, ofRows, true);
    }

    private static FileSchema read(RangeFile file, SchemaCache cache, boolean forRows) throws IOException {
        try (var window = new FileWindow(file)) {
            Slice json = AvroHeader.read(window).schema();
            return cache.getFile(List.of(json), () -> AvroTypes.of(AvroSchemas.parse(json), forRows));
        }
    }

    @Override
    public void readBatches(RangeFile file, FileSchema schema, ReadOptions options, BatchConsumer batches, Run run)
            throws IOException {
        AvroHeader header;
        try (var window = new FileWindow(file)) {
            header = AvroHeader.read(window);
        }
        var notes = new WriterNotes(schema.schema(), header.sparkNotes(), Map.of(), Map.of(), -1);
        RowEmitter.guard(batches.after(notes::apply), run, rows -> AvroRows.read(file, header, rows));
    }
}
