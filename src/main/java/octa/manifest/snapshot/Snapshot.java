package octa.manifest.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import octa.error.OctaException;
import octa.run.Run;
import octa.storage.filter.Filter;
import octa.storage.io.LocalFailures;
import octa.storage.listing.ListOptions;
import octa.storage.listing.Listing;
import octa.storage.listing.ListingBuilder;
import octa.storage.model.Entry;

/** A snapshot that has been read and checked from its first line to its last. */
public record Snapshot(SnapshotHeader header, Filter filter, List<Entry> files) {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    /** Room for a byte-order mark and a little white space before the first key. */
    private static final int HEAD = 64;

    /** Goes by content and not by name. Only a plain file is opened. */
    public static boolean isSnapshot(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(HEAD), UTF_8).matches("(?s)\uFEFF?\\s*\\{\\s*\"octa_snapshot\"\\s*:.*");
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    public static Snapshot read(Path file, Run run) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(in, file.toString(), run);
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    /** {@code name} is for messages. */
    public static Snapshot read(InputStream in, String name, Run run) throws IOException {
        // A reader, so that the parser does not guess at another encoding, and bad bytes are refused.
        var text = new PushbackReader(new InputStreamReader(in, UTF_8.newDecoder()));
        try (JsonParser json = JSON.createParser(text)) {
            try {
                int first = text.read();
                if (first >= 0 && first != '\uFEFF') {
                    text.unread(first);
                }
                return parse(json, run);
            } catch (SnapshotLine.Malformed e) {
                throw refused(name, json, String.valueOf(e.getMessage()), e);
            } catch (JsonEOFException e) {
                throw refused(name, json, "it is cut short", e);
            } catch (JsonProcessingException e) {
                throw refused(name, json, "not valid JSON", e);
            } catch (CharacterCodingException e) {
                throw refused(name, json, "not UTF-8 from here on", e);
            }
        }
    }

    private static Snapshot parse(JsonParser json, Run run) throws IOException, SnapshotLine.Malformed {
        SnapshotHeader header = next(json).header();
        Filter filter;
        try {
            filter = Filter.of(header.include(), header.exclude());
        } catch (OctaException e) {
            throw new SnapshotLine.Malformed(String.valueOf(e.getMessage()));
        }
        List<Entry> files = new ArrayList<>();
        SnapshotLine line = next(json);
        for (; !line.isLast(); line = next(json)) {
            run.checkCancelled();
            Entry file = line.entry();
            if (!files.isEmpty() && files.getLast().path().compareTo(file.path()) >= 0) {
                throw new SnapshotLine.Malformed(file.path() + " is repeated, or out of order");
            }
            files.add(file);
        }
        if (line.count("file_count") != files.size()) {
            throw new SnapshotLine.Malformed(
                    "file_count is " + line.count("file_count") + ", but " + files.size() + " files are listed");
        }
        if (json.nextToken() != null) {
            throw new SnapshotLine.Malformed("more follows the file_count line");
        }
        return new Snapshot(header, filter, files);
    }

    private static SnapshotLine next(JsonParser json) throws IOException, SnapshotLine.Malformed {
        if (json.nextToken() == null) {
            throw new SnapshotLine.Malformed("it is cut short, with no file_count line");
        }
        return new SnapshotLine(json);
    }

    /** The listing that the folder would have given. */
    public Listing list(ListOptions options, Run run) {
        var listing = new ListingBuilder(options, run);
        listing.addKeys(files);
        return listing.build();
    }

    private static OctaException refused(String name, JsonParser json, String reason, Exception cause) {
        return new OctaException(
                name + ", line " + json.currentLocation().getLineNr() + ": not a usable snapshot: " + reason, cause);
    }

    private static OctaException unreadable(Path file, IOException cause) {
        return new OctaException(file + ": " + LocalFailures.of(cause).reason(), cause);
    }
}
