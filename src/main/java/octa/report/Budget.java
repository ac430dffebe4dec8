package octa.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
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

    /** One way to make a payload smaller: by a count from {@code least} to {@code most}, with which it must not shrink. */
    public record Cut<P extends Record>(int least, int most, IntFunction<P> payload) {
        public static <P extends Record> Cut<P> none(Supplier<P> whole) {
            return new Cut<>(0, 0, _ -> whole.get());
        }
    }

    /** The largest payload that fits, by the first of the cuts that gives one. If none does, the smallest of the last. */
    public <P extends Record> P fit(List<Cut<P>> mildestFirst) {
        for (Cut<P> cut : mildestFirst) {
            P best = cut.payload().apply(cut.least());
            if (!fits(best)) {
                continue;
            }
            int low = cut.least();
            // No item of a list takes fewer than two bytes.
            int high = Math.min(cut.most(), bytes / 2);
            while (low < high) {
                // From below, since one item may be far larger than the whole budget.
                int middle = Math.min(2 * low + 1, (low + high + 1) >>> 1);
                P larger = cut.payload().apply(middle);
                if (fits(larger)) {
                    low = middle;
                    best = larger;
                } else {
                    high = middle - 1;
                }
            }
            return best;
        }
        return mildestFirst.getLast().payload().apply(mildestFirst.getLast().least());
    }

    public static <T> List<T> first(int most, List<T> list) {
        return list.subList(0, Math.min(most, list.size()));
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
