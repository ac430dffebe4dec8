package octa.manifest.snapshot;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import octa.content.Reading;
import octa.storage.listing.LinkMode;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/** Writes a snapshot's lines. */
final class SnapshotWriter {
    private final JsonGenerator json;
    private long fileCount;

    SnapshotWriter(ObjectMapper mapper, OutputStream out) throws IOException {
        json = mapper.writer()
                .withRootValueSeparator("")
                .with(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                .createGenerator(out);
    }

    /** {@code ownPath} is where the snapshot will lie in its folder, if it will. */
    void start(String location, SnapshotRequest request, @Nullable EntryPath ownPath) throws IOException {
        json.writeStartObject();
        json.writeNumberField("octa_snapshot", SnapshotHeader.NEWEST_VERSION);
        json.writeStringField("location", location);
        json.writeStringField("created", text(Instant.now()));
        writeTexts("include", request.include());
        writeTexts("exclude", request.exclude());
        if (request.links() != LinkMode.FOLLOW) {
            json.writeStringField("links", request.links().id());
        }
        if (ownPath != null) {
            json.writeStringField("own_path", ownPath.toString());
        }
        endLine();
    }

    void add(Entry entry, Reading.Done content) throws IOException {
        json.writeStartObject();
        json.writeStringField("path", entry.path().toString());
        if (!entry.path().isUtf8()) {
            json.writeStringField(
                    "path_base64",
                    Base64.getEncoder().encodeToString(entry.path().toBytes()));
        }
        json.writeNumberField("size", content.size());
        json.writeStringField(
                "modified", entry.modified().map(SnapshotWriter::text).orElse(null));
        if (entry.content() instanceof Content.Link link) {
            json.writeStringField("link", link.target());
        } else {
            json.writeStringField("blake3", content.hash());
        }
        endLine();
        fileCount++;
    }

    /** The count on the last line shows a reader that no line was lost. */
    void finish() throws IOException {
        json.writeStartObject();
        json.writeNumberField("file_count", fileCount);
        endLine();
        json.flush();
    }

    private static String text(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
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
