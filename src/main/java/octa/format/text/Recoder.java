package octa.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.function.UnaryOperator;
import octa.storage.io.BulkStream;

/** Text in any encoding as UTF-8. */
final class Recoder extends BulkStream {
    private final Reader in;
    private final UnaryOperator<String> edit;
    private final char[] chars = new char[8192];
    private ByteBuffer ready = ByteBuffer.allocate(0);

    /** {@code edit} is given the text piece by piece. */
    Recoder(InputStream in, Charset charset, UnaryOperator<String> edit) {
        this.in = new InputStreamReader(in, charset);
        this.edit = edit;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (!ready.hasRemaining()) {
            int count = in.read(chars, 0, chars.length - 1);
            if (count < 0) {
                return -1;
            }
            if (Character.isHighSurrogate(chars[count - 1]) && in.read(chars, count, 1) > 0) {
                count++;
            }
            ready = ByteBuffer.wrap(edit.apply(new String(chars, 0, count)).getBytes(UTF_8));
        }
        int count = Math.min(length, ready.remaining());
        ready.get(buffer, offset, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
