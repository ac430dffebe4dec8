package octa.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;

/** Where one report goes, and in which format. {@code json} is the application's mapper, which a table never needs. */
public record Destination(OutputFormat format, Output out, Style style, Supplier<ObjectMapper> json) {
    /** Writes a payload as one line of JSON. */
    public void writeJson(Record payload) {
        try (JsonGenerator generator = jsonGenerator()) {
            generator.writeObject(payload);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        out.write('\n');
    }

    /** Closing it passes the rest of the text on, and leaves the output open. */
    public JsonGenerator jsonGenerator() {
        try {
            return json.get().createGenerator(out.dataWriter());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
