package octa.manifest.snapshot;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;

/** One line of a snapshot. Fields that this version does not know are passed over. */
final class SnapshotLine {
    /** Why a line is refused. */
    static final class Malformed extends Exception {
        private static final long serialVersionUID = 1L;

        Malformed(String reason) {
            super(reason);
        }
    }

    private static final Pattern HASH = Pattern.compile("[0-9a-f]{64}");

    private final Map<String, String> texts = new HashMap<>();
    private final Map<String, Long> numbers = new HashMap<>();
    private final Map<String, List<String>> lists = new HashMap<>();

    /** Reads the object at whose start the parser stands. */
    SnapshotLine(JsonParser json) throws IOException, Malformed {
        if (json.currentToken() != JsonToken.START_OBJECT) {
            throw new Malformed("expected a JSON object");
        }
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            switch (json.nextToken()) {
                case VALUE_STRING -> texts.put(name, json.getText());
                case VALUE_NUMBER_INT -> numbers.put(name, json.getLongValue());
                case START_ARRAY -> readList(name, json);
                default -> json.skipChildren();
            }
        }
    }

    private void readList(String name, JsonParser json) throws IOException {
        List<String> items = new ArrayList<>();
        boolean allText = true;
        while (json.nextToken() != JsonToken.END_ARRAY) {
            allText &= json.currentToken() == JsonToken.VALUE_STRING;
            items.add(json.getText());
            json.skipChildren();
        }
        if (allText) {
            lists.put(name, items);
        }
    }

    SnapshotHeader header() throws Malformed {
        long version = count("octa_snapshot");
        if (version != SnapshotHeader.VERSION) {
            throw new Malformed("version " + version + ", and this octa reads version " + SnapshotHeader.VERSION
                    + (version > SnapshotHeader.VERSION ? "; upgrade octa" : ""));
        }
        return new SnapshotHeader(text("location"), time("created"), list("include"), list("exclude"));
    }

    boolean isLast() {
        return numbers.containsKey("file_count");
    }

    Entry entry() throws Malformed {
        EntryPath path = path();
        String hash = text("blake3");
        if (!HASH.matcher(hash).matches()) {
            throw new Malformed("blake3 is not 64 hex digits");
        }
        long modified = Entry.nanos(texts.containsKey("modified") ? time("modified") : null);
        return new Entry(path, count("size"), modified, null, List.of(), new Content.Digest(hash));
    }

    private EntryPath path() throws Malformed {
        String shown = text("path");
        EntryPath path;
        try {
            String exact = texts.get("path_base64");
            path = exact == null
                    ? EntryPath.of(shown)
                    : EntryPath.of(Base64.getDecoder().decode(exact));
        } catch (IllegalArgumentException e) {
            throw new Malformed("path_base64 is not Base64");
        }
        if (path.isRoot() || !path.toString().equals(shown)) {
            throw new Malformed("path is empty, or does not match its bytes");
        }
        return path;
    }

    long count(String name) throws Malformed {
        long number = numbers.getOrDefault(name, -1L);
        if (number < 0) {
            throw new Malformed(name + " is missing, or is not a whole number from 0");
        }
        return number;
    }

    private String text(String name) throws Malformed {
        String text = texts.get(name);
        if (text == null) {
            throw new Malformed(name + " is missing, or is not text");
        }
        return text;
    }

    private List<String> list(String name) throws Malformed {
        List<String> list = lists.get(name);
        if (list == null) {
            throw new Malformed(name + " is missing, or is not a list of patterns");
        }
        return list;
    }

    private Instant time(String name) throws Malformed {
        try {
            return Instant.parse(text(name));
        } catch (DateTimeException e) {
            throw new Malformed(name + " is not a time like 2026-10-14T09:12:00Z");
        }
    }
}
