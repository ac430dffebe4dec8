package octa.manifest.snapshot;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.OutputStream;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import octa.storage.model.Entry;

/** Writes a snapshot's lines. */
final class SnapshotWriter {
    private final JsonGenerator json;
    private long fileCount;

    SnapshotWriter(OutputStream out, SnapshotHeader header) throws IOException {
        json = new JsonFactoryBuilder()
                .rootValueSeparator("")
                .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                .build()
                .createGenerator(out);
        json.writeStartObject();
        json.writeNumberField("octa_snapshot", 1);
        json.writeStringField("location", header.location());
        json.writeStringField("created", header.created());
        writeTexts("include", requireNonNull(header.include()));
        writeTexts("exclude", requireNonNull(header.exclude()));
        endLine();
    }

    void add(Entry entry, long size, String blake3) throws IOException {
        json.writeStartObject();
        json.writeStringField("path", entry.path().toString());
        if (!entry.path().isUtf8()) {
            json.writeStringField(
                    "path_base64",
                    Base64.getEncoder().encodeToString(entry.path().toBytes()));
        }
        json.writeNumberField("size", size);
        json.writeStringField(
                "modified",
                entry.modified()
                        .map(time -> time.truncatedTo(ChronoUnit.SECONDS).toString())
                        .orElse(null));
        json.writeStringField("blake3", blake3);
        endLine();
        fileCount++;
    }

    /** The last line is what shows that none before it was lost. */
    void finish() throws IOException {
        json.writeStartObject();
        json.writeNumberField("file_count", fileCount);
        endLine();
        json.flush();
    }

    private void writeTexts(String name, List<String> texts) throws IOException {
        json.writeFieldName(name);
        json.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }

    private void endLine() throws IOException {
        json.writeEndObject();
        json.writeRaw('\n');
    }
}
