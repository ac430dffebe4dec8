package octa.format.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.Loading;
import octa.format.infer.Findings;
import octa.format.text.Impostors;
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

    static FileSchema read(RangeFile file, String extension, Run run) throws IOException {
        Optional<FileSchema> asUtf8 = TextSource.read(file, extension, "JSON", run, text -> {
            try {
                return Optional.of(infer(text, new Findings(), run));
            } catch (FormatException e) {
                if (text.isUtf8() || !(e.getCause() instanceof JsonProcessingException)) {
                    throw e;
                }
                return Optional.empty();
            }
        });
        if (asUtf8.isPresent()) {
            return asUtf8.get();
        }
        // The first byte that is not UTF-8 may come anywhere, and the parser takes nothing else.
        return TextSource.read(file, extension, "JSON", run, text -> {
            text.recodeWindows1252();
            var findings = new Findings();
            findings.spelled("encoding", "Windows-1252");
            return infer(text, findings, run);
        });
    }

    private static FileSchema infer(TextSource text, Findings findings, Run run) throws IOException {
        checkStart(text.head());
        try (var allowance = new MemoryBudget(run)) {
            List<Column> columns = Records.read(text, allowance).columns(findings);
            if (columns.isEmpty()) {
                throw new FormatException(Code.EMPTY, "empty: it holds no record with a key");
            }
            text.describeSpelling(findings);
            return findings.toSchema(
                    columns,
                    false,
                    new Loading.Json(StandardCharsets.UTF_8, Loading.Packing.NONE, Loading.JsonLayout.LINES));
        } catch (StreamConstraintsException e) {
            throw new FormatException(
                    Code.TOO_LARGE, "too large: a key or a number is thousands of characters long", e);
        } catch (JsonProcessingException e) {
            throw explain(e, text.hasEnded());
        }
    }

    private static void checkStart(byte[] head) throws FormatException {
        int line = 1;
        for (byte b : head) {
            if (b == '{' || b == '[' || b == '/') {
                return;
            }
            if (!Character.isWhitespace(b)) {
                throw Impostors.wrongFormat("JSON", "text whose line " + line + " starts with neither { nor [");
            }
            line += b == '\n' ? 1 : 0;
        }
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
        } else if (message.contains("CTRL-CHAR")) {
            cause = ", which has a line break or another control character that is not escaped";
        } else if (unexpected.find()) {
            cause = ", which has an unexpected " + unexpected.group(1)
                    + ("]}".contains(unexpected.group(1)) ? ", as after a trailing comma" : "");
        }
        return new FormatException(Code.CORRUPT, "corrupt: not valid JSON on " + line + cause, failure);
    }
}
