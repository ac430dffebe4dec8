package octa.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.IntFunction;
import octa.config.Settings;
import org.jspecify.annotations.Nullable;

/**
 * How large an answer may be.
 *
 * @param bytes of its compact JSON
 * @param cellBytes of one text value
 */
public record Budget(int bytes, int cellBytes, ObjectMapper json) {
    public static final int NO_CAP = Integer.MAX_VALUE;

    /** A call with a {@code limit} of 0 asks for everything. */
    public static Budget of(Settings.Mcp settings, @Nullable Integer limit, ObjectMapper json) {
        return new Budget(
                limit != null && limit == 0 ? NO_CAP : settings.responseByteBudget(), settings.cellByteCap(), json);
    }

    public boolean fits(Record payload) {
        try {
            return bytes == NO_CAP || json.writeValueAsString(payload).getBytes(UTF_8).length <= bytes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The payload for the largest count up to {@code most} that fits, or for 0. A larger count must not make it smaller. */
    public <P extends Record> P largestFitting(int most, IntFunction<P> payload) {
        int low = 0;
        // No item of a list takes fewer than two bytes.
        int high = Math.min(most, bytes / 2);
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (fits(payload.apply(middle))) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return payload.apply(low);
    }

    /** Cuts text to the cell cap, between two characters. */
    public String cut(String text) {
        if (text.length() <= cellBytes / 3) {
            return text;
        }
        byte[] utf8 = text.getBytes(UTF_8);
        int end = Math.min(utf8.length, cellBytes);
        while (end > 0 && end < utf8.length && (utf8[end] & 0xC0) == 0x80) {
            end--;
        }
        return new String(utf8, 0, end, UTF_8);
    }
}
