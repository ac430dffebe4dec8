package octa.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.Loading;
import octa.format.Loading.JsonLayout;
import octa.format.ReadOptions;
import octa.format.RowConsumer;
import octa.format.infer.Field;
import octa.format.infer.Findings;
import octa.format.support.Refusals;
import octa.format.text.MemoryBudget;
import octa.format.text.TextSource;
import octa.run.Run;
import octa.schema.Column;
import octa.storage.io.RangeFile;

/** Reads one file, and puts the parser's complaints in users' words. */
final class JsonFile {
    private static final Pattern UNEXPECTED =
            Pattern.compile("^(?:Unexpected character \\(|Unexpected close marker |Unrecognized token )'(.{1,40}?)'");

    private JsonFile() {}

    /** With {@code mayHaveNone}, an empty array and JSON Lines without a key are tables without columns. */
    static FileSchema columns(RangeFile file, ReadOptions options, boolean mayHaveNone, Run run) throws IOException {
        try {
            // In JSON Lines, a file of one object is one record.
            return columns(file, options, options.extension().matches("json(\\..*)?"), mayHaveNone, run);
        } catch (RecordWalk.OtherLayout _) {
            return columns(file, options, false, mayHaveNone, run);
        }
    }

    static FileSchema withoutRecords() {
        return new Findings()
                .toSchema(List.of(), false, new Loading.Json(UTF_8, Loading.Packing.NONE, JsonLayout.LINES));
    }

    private static FileSchema columns(
            RangeFile file, ReadOptions options, boolean anyLayout, boolean mayHaveNone, Run run) throws IOException {
        return parse(file, options, run, (text, tokens, budget) -> {
            JsonLayout layout = startsWithArray(text.head()) ? JsonLayout.ARRAY : JsonLayout.LINES;
            if (anyLayout && layout == JsonLayout.LINES) {
                layout = LayoutRule.find(text.head(), budget);
            }
            Field root = Field.root(budget);
            new JsonTypes(tokens, root).walk(layout);
            var findings = new Findings();
            List<Column> columns = root.columns(findings);
            if (columns.isEmpty() && !(mayHaveNone && (layout == JsonLayout.ARRAY || !anyLayout))) {
                throw new FormatException(Code.EMPTY, "empty: it holds no record with a key");
            }
            findings.describeEncoding(text);
            describe(layout, findings);
            return findings.toSchema(columns, false, new Loading.Json(text.charset(), text.packing(), layout));
        });
    }

    private static void describe(JsonLayout layout, Findings findings) {
        String words = switch (layout) {
            case LINES, ARRAY -> "records";
            case BY_COLUMN -> "an object for each column";
            case SPLIT -> "a list of columns and a list of rows";
            case TABLE -> "a schema and a list of records";
            case KEYED -> "records under their ids";
        };
        findings.spelled("JSON layout", words);
        if (layout == JsonLayout.BY_COLUMN || layout == JsonLayout.KEYED) {
            findings.warn(
                    "json-layout",
                    words,
                    "its one object was read as a table, with " + words + "; name it .jsonl if it is one record");
        }
    }

    static void rows(RangeFile file, FileSchema.Inferred schema, ReadOptions options, RowConsumer rows, Run run)
            throws IOException {
        JsonLayout layout = ((Loading.Json) schema.loading()).layout();
        try {
            parse(file, options, run, (text, tokens, budget) -> {
                new JsonRows(tokens, schema.schema(), layout, rows, budget).read();
                text.requireUndamaged();
                return schema;
            });
        } catch (RecordWalk.OtherLayout _) {
            throw Refusals.corrupt("it changed while it was read");
        }
    }

    private interface Parser {
        FileSchema parse(TextSource text, JsonTokens tokens, MemoryBudget budget) throws IOException;
    }

    private static FileSchema parse(RangeFile file, ReadOptions options, Run run, Parser parser) throws IOException {
        return TextSource.read(file, options, "JSON", run, text -> {
            try (var budget = new MemoryBudget(run);
                    var tokens = new JsonTokens(text, budget)) {
                return parser.parse(text, tokens, budget);
            } catch (StreamConstraintsException e) {
                throw new FormatException(
                        Code.TOO_LARGE, "too large: a key or a number is thousands of characters long", e);
            } catch (JsonProcessingException e) {
                throw explain(e, text.hasEnded());
            }
        });
    }

    /** Refuses text that starts with neither an array nor an object. */
    private static boolean startsWithArray(byte[] head) throws FormatException {
        int line = 1;
        for (byte b : head) {
            if (b == '{' || b == '[' || b == '/') {
                return b == '[';
            }
            if (!Character.isWhitespace(b)) {
                throw Refusals.misnamed("JSON", "text whose line " + line + " starts with neither { nor [");
            }
            line += b == '\n' ? 1 : 0;
        }
        return false;
    }

    private static FormatException explain(JsonProcessingException failure, boolean atEnd) {
        JsonLocation place = failure.getLocation();
        String line = "line " + (place == null ? 1 : place.getLineNr());
        if (atEnd) {
            return new FormatException(Code.TRUNCATED, "cut short: the JSON ends unfinished on " + line, failure);
        }
        String message = Objects.requireNonNullElse(failure.getOriginalMessage(), "");
        Matcher unexpected = UNEXPECTED.matcher(message);
        String cause = "";
        if (message.contains("comment")) {
            cause = ", which has a comment";
        } else if (message.startsWith("Duplicate")) {
            cause = ", where an object has a key twice";
        } else if (message.contains("CTRL-CHAR")) {
            cause = ", which has a line break or another control character that is not escaped";
        } else if (unexpected.find()) {
            cause = ", which has an unexpected " + unexpected.group(1)
                    + ("]}".contains(unexpected.group(1)) ? ", as after a trailing comma" : "");
        }
        return new FormatException(Code.CORRUPT, "corrupt: not valid JSON on " + line + cause, failure);
    }
}
