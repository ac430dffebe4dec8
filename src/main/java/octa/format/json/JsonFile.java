package octa.format.json;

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
import octa.format.ReadOptions;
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

    static FileSchema read(RangeFile file, ReadOptions options, Run run) throws IOException {
        return TextSource.read(file, options, "JSON", run, text -> infer(text, new Findings(), run));
    }

    private static FileSchema infer(TextSource text, Findings findings, Run run) throws IOException {
        checkStart(text.head());
        try (var allowance = new MemoryBudget(run)) {
            List<Column> columns = Records.read(text, allowance).columns(findings);
            if (columns.isEmpty()) {
                throw new FormatException(Code.EMPTY, "empty: it holds no record with a key");
            }
            findings.describeEncoding(text);
            return findings.toSchema(
                    columns, false, new Loading.Json(text.charset(), text.packing(), Loading.JsonLayout.LINES));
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
                throw Refusals.misnamed("JSON", "text whose line " + line + " starts with neither { nor [");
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
