package octa.table.other;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.format.FormatException;
import octa.table.log.LiveFile;
import octa.table.log.LoggedPath;
import octa.table.log.TableFolder;
import octa.table.log.TableState;

/** Each batch's file has the line {@code v1}, then a JSON object for each data file. A compact one also repeats all earlier batches. */
final class SparkLog {
    static final String FOLDER = "_spark_metadata";
    static final Pattern BATCH = Pattern.compile("([0-9]{1,18})(\\.compact)?");

    private final TableFolder root;
    private final Map<LoggedPath, LiveFile> live = new HashMap<>();
    private final ObjectMapper json = new ObjectMapper();

    SparkLog(TableFolder root) {
        this.root = root;
    }

    TableState read() throws IOException {
        long compact = -1;
        long last = 0;
        for (String name : root.logFiles()) {
            Matcher batch = BATCH.matcher(name);
            if (batch.matches()) {
                long number = Long.parseLong(batch.group(1));
                last = Math.max(last, number);
                compact = batch.group(2) == null ? compact : Math.max(compact, number);
            }
        }
        // A batch that is absent fails here, since its files would pass for dead ones.
        for (long batch = Math.max(compact, 0); batch <= last; batch++) {
            root.run().checkCancelled();
            readBatch(batch + (batch == compact ? ".compact" : ""));
        }
        return new TableState(last, null, null, List.copyOf(live.values()));
    }

    private void readBatch(String name) throws IOException {
        try (InputStream in = root.open(LoggedPath.relative(FOLDER + "/" + name)).stream(0)) {
            String version = new String(in.readNBytes("v1\n".length()), UTF_8).strip();
            if (!version.equals("v1")) {
                throw new FormatException(
                        version.matches("v[0-9]+") ? FormatException.Code.UNSUPPORTED : FormatException.Code.CORRUPT,
                        "the batch " + name + " does not start with the line v1");
            }
            try (MappingIterator<JsonNode> files =
                    json.readerFor(JsonNode.class).readValues(in)) {
                while (files.hasNextValue()) {
                    apply(files.nextValue());
                }
            }
        }
    }

    private void apply(JsonNode file) {
        LoggedPath path = locate(file.required("path").asText());
        // Spark before 3.1 defined this action.
        if (file.path("action").asText().equals("delete")) {
            live.remove(path);
        } else if (!file.path("isDir").asBoolean()) {
            live.put(path, new LiveFile(path, "", file.required("size").asLong(), null, Map.of(), null));
        }
    }

    /** The log names the place where the files were written. Only partition folders lie between that root and a file. */
    private LoggedPath locate(String location) {
        List<String> names = List.of(decoded(location).split("/", -1));
        String here = root.locate(decoded(location)).text();
        int first = names.size() - 1;
        while (first > 0 && names.get(first - 1).indexOf('=') > 0) {
            first--;
        }
        String moved = String.join("/", names.subList(first, names.size()));
        // The root's own name may look like a partition.
        return LoggedPath.relative(here.length() < moved.length() ? here : moved);
    }

    private static String decoded(String uri) {
        try {
            URI parsed = new URI(uri);
            String host = parsed.getAuthority() == null ? "" : parsed.getScheme() + "://" + parsed.getAuthority();
            return host + parsed.getPath();
        } catch (URISyntaxException e) {
            return uri;
        }
    }
}
