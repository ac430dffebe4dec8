package octa.manifest.snapshot;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import java.io.IOException;
import java.io.InputStream;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import octa.error.OctaException;
import octa.manifest.Manifest;
import octa.run.Run;
import octa.storage.filter.Filter;
import octa.storage.listing.LinkMode;
import octa.storage.model.Checksum;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/** Reads a snapshot line by line, and refuses it at the first line that is wrong. Unknown fields are ignored. */
final class SnapshotReader implements Manifest {
    private final JsonParser json;
    private final ObjectReader lines;
    private final String location;
    private final Run run;
    private final SnapshotHeader header;

    /** Files written together share a time, and parsing one is slow. */
    private String lastTime = "";

    private long lastNanos;

    SnapshotReader(ObjectMapper shared, InputStream in, String location, Run run) throws IOException {
        ObjectMapper mapper = shared.copy().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
        Stream.of(CoercionInputShape.values())
                .forEach(shape -> mapper.coercionConfigDefaults().setCoercion(shape, CoercionAction.Fail));
        this.json = mapper.createParser(in).enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
        this.lines = mapper.readerFor(SnapshotLine.class);
        this.location = location;
        this.run = run;
        try {
            startLine();
            JsonNode first = mapper.readTree(json);
            checkVersion(first.path("octa_snapshot"));
            header = mapper.treeToValue(first, SnapshotHeader.class);
        } catch (JsonProcessingException e) {
            throw refused(e);
        }
        required(header.location(), "location");
        nanos(required(header.created(), "created"), "created");
        List<String> include = include();
        List<String> exclude = exclude();
        try {
            Filter.of(include, exclude);
            links();
        } catch (OctaException e) {
            throw refused(String.valueOf(e.getMessage()));
        }
    }

    private void checkVersion(JsonNode version) {
        if (!version.isInt() || version.intValue() < 1) {
            throw refused("octa_snapshot is not a version number");
        }
        if (version.intValue() > SnapshotHeader.NEWEST_VERSION) {
            throw refused("version " + version + ", and this octa reads up to version " + SnapshotHeader.NEWEST_VERSION
                    + "; upgrade octa");
        }
    }

    @Override
    public List<String> include() {
        return patterns(header.include(), "include");
    }

    @Override
    public List<String> exclude() {
        return patterns(header.exclude(), "exclude");
    }

    @Override
    public LinkMode links() {
        return header.links() == null ? LinkMode.FOLLOW : LinkMode.parse(header.links());
    }

    private List<String> patterns(@Nullable List<String> patterns, String field) {
        required(patterns, field).forEach(pattern -> required(pattern, "a pattern of " + field));
        return required(patterns, field);
    }

    /** Older snapshots do not record it, but one that has not moved still shows it by where it lies. */
    @Override
    public Optional<EntryPath> ownPath() {
        String folder = header.location() + "/";
        return Optional.ofNullable(header.ownPath())
                .or(() -> Optional.of(location)
                        .filter(at -> at.startsWith(folder))
                        .map(at -> at.substring(folder.length())))
                .map(EntryPath::of);
    }

    @Override
    public void read(Set<Checksum.Algorithm> wanted, Sink sink) throws IOException {
        try {
            long count = 0;
            EntryPath last = EntryPath.ROOT;
            SnapshotLine line = nextLine();
            for (; line.fileCount() == null; line = nextLine(), count++) {
                run.checkCancelled();
                EntryPath path = path(line);
                if (path.compareTo(last) <= 0) {
                    throw refused(path + " is repeated, or out of order");
                }
                last = path;
                pass(path, line, sink);
            }
            if (line.fileCount() != count) {
                throw refused("file_count is " + line.fileCount() + ", but " + count + " files are listed");
            }
            if (json.nextToken() != null) {
                throw refused("more follows the file_count line");
            }
        } catch (JsonProcessingException e) {
            throw refused(e);
        }
    }

    private void startLine() throws IOException {
        JsonToken start = json.nextToken();
        if (start != JsonToken.START_OBJECT) {
            throw refused(start == null ? "it is cut short, with no file_count line" : "expected a JSON object");
        }
    }

    private SnapshotLine nextLine() throws IOException {
        startLine();
        return lines.readValue(json);
    }

    private void pass(EntryPath path, SnapshotLine line, Sink sink) {
        long modified = line.modified() == null ? Entry.UNKNOWN_TIME : nanos(line.modified(), "modified");
        if (line.link() != null) {
            sink.link(path, line.link(), modified);
            return;
        }
        String hash = required(line.blake3(), "blake3");
        if (!isHash(hash)) {
            throw refused("blake3 is not 64 hex digits");
        }
        long size = required(line.size(), "size");
        if (size < 0) {
            throw refused("size is below 0");
        }
        sink.file(new Entry(
                path,
                size,
                modified,
                null,
                List.of(),
                Content.Digest.of(Checksum.Algorithm.BLAKE3, hash.toLowerCase(Locale.ROOT))));
    }

    private static boolean isHash(String text) {
        boolean hex = text.length() == 64;
        for (int i = 0; i < text.length(); i++) {
            hex &= HexFormat.isHexDigit(text.charAt(i));
        }
        return hex;
    }

    private EntryPath path(SnapshotLine line) {
        String shown = required(line.path(), "path");
        EntryPath path;
        try {
            path = line.pathBase64() == null
                    ? EntryPath.of(shown)
                    : EntryPath.of(Base64.getDecoder().decode(line.pathBase64()));
        } catch (IllegalArgumentException e) {
            throw refused("path_base64 is not Base64");
        }
        if (path.isRoot() || !path.toString().equals(shown)) {
            throw refused("path is empty, or does not match its bytes");
        }
        return path;
    }

    private long nanos(String time, String field) {
        try {
            if (time.isEmpty() || !time.equals(lastTime)) {
                lastNanos = Entry.nanos(Instant.parse(time));
                lastTime = time;
            }
            return lastNanos;
        } catch (DateTimeException e) {
            throw refused(field + " is not a time like 2026-10-14T09:12:00Z");
        }
    }

    private <T> T required(@Nullable T value, String field) {
        if (value == null) {
            throw refused(field + " is missing");
        }
        return value;
    }

    private OctaException refused(JsonProcessingException failure) {
        if (failure instanceof MismatchedInputException wrong
                && !wrong.getPath().isEmpty()) {
            return refused(wrong.getPath().getFirst().getFieldName() + " has a value of the wrong type");
        }
        boolean cut = failure instanceof JsonEOFException || failure.getCause() instanceof JsonEOFException;
        return refused(cut ? "it is cut short" : "not valid JSON");
    }

    private OctaException refused(String reason) {
        return new OctaException(
                location + ", line " + json.currentLocation().getLineNr() + ": not a usable snapshot: " + reason);
    }

    @Override
    public void close() throws IOException {
        json.close();
    }
}
