package octa.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import octa.storage.io.BulkStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives text as UTF-8. Unless its charset is known, ASCII passes through and the first stretch that is not ASCII decides
 * the charset of the whole file. Bytes that do not decode become U+FFFD, and are noted.
 */
final class Utf8Stream extends BulkStream {
    private static final int BUFFER = 1 << 15;
    private static final int STRETCH = 1 << 12;
    private static final int LONGEST_CHARACTER = 8;

    private final InputStream in;
    private final ByteBuffer raw = ByteBuffer.allocate(BUFFER).limit(0);
    private CharBuffer chars = CharBuffer.allocate(0);
    private ByteBuffer ready = ByteBuffer.allocate(0);
    private @Nullable CharsetDecoder decoder;
    private boolean ended;
    private boolean ascii = true;
    private boolean guessed;
    private boolean damaged;

    Utf8Stream(InputStream in, @Nullable Charset known) {
        this.in = in;
        decoder = known == null ? null : known.newDecoder();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        while (!ready.hasRemaining()) {
            if (!ended && (decoder == null || raw.remaining() < LONGEST_CHARACTER)) {
                refill();
            }
            if (!raw.hasRemaining()) {
                return -1;
            }
            ready = next();
        }
        int count = Math.min(length, ready.remaining());
        ready.get(buffer, offset, count);
        return count;
    }

    private void refill() throws IOException {
        raw.compact();
        int count = in.readNBytes(raw.array(), raw.position(), raw.remaining());
        ended = count < raw.remaining();
        raw.limit(raw.position() + count).position(0);
    }

    private ByteBuffer next() {
        int start = raw.position();
        int plain = Bytes.asciiLength(raw.array(), start, raw.limit());
        boolean utf8 = charset().equals(UTF_8);
        if (plain > 0 && utf8) {
            raw.position(start + plain);
            return raw.slice(start, plain);
        }
        ascii &= plain == raw.remaining();
        if (chars.capacity() == 0) {
            chars = CharBuffer.allocate(ended ? 2 * raw.remaining() : BUFFER);
        }
        if (decoder == null) {
            decoder = choose().newDecoder();
            utf8 = charset().equals(UTF_8);
        }
        if (utf8 && skipValid(decoder) > start) {
            return raw.slice(start, raw.position() - start);
        }
        CoderResult result = decoder.decode(raw, chars.clear(), ended);
        if (raw.position() > start) {
            return utf8 ? raw.slice(start, raw.position() - start) : UTF_8.encode(chars.flip());
        }
        damaged = true;
        raw.position(start + (result.isError() ? result.length() : 1));
        return UTF_8.encode("\uFFFD");
    }

    /** Moves past valid UTF-8, and returns the position. The decoder is slow, so it sees only what is not ASCII. */
    private int skipValid(CharsetDecoder check) {
        int limit = raw.limit();
        int end = raw.position();
        while (raw.position() == end && end < limit) {
            while (end < limit && raw.array()[end] < 0) {
                end++;
            }
            check.reset().decode(raw.limit(end), chars.clear(), false);
            int plain = Bytes.asciiLength(raw.array(), raw.position(), limit);
            raw.limit(limit).position(raw.position() + plain);
            end += plain;
        }
        return raw.position();
    }

    private Charset choose() {
        int length = Math.min(raw.remaining(), STRETCH);
        byte[] stretch = Arrays.copyOfRange(raw.array(), raw.position(), raw.position() + length);
        boolean whole = ended && length == raw.remaining();
        guessed = UTF_8.newDecoder()
                .decode(ByteBuffer.wrap(stretch), chars.clear(), whole)
                .isError();
        return guessed ? CharsetGuess.narrow(stretch) : UTF_8;
    }

    /** UTF-8 while there has been nothing but ASCII. */
    Charset charset() {
        return decoder == null ? UTF_8 : decoder.charset();
    }

    boolean isAscii() {
        return ascii;
    }

    boolean isGuessed() {
        return guessed;
    }

    boolean isDamaged() {
        return damaged;
    }
}
