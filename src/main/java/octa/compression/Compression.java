package octa.compression;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.tukaani.xz.MemoryLimitException;
import org.tukaani.xz.XZInputStream;

/** The ways in which a stream may be compressed, with their first bytes. Parallel compressors write several streams in a row. */
public enum Compression {
    GZIP("\\x1f\\x8b\\x08"),
    BZIP2("BZh[1-9]1AY&SY"),
    XZ("\\xfd7zXZ\\x00"),
    /** pzstd starts with a skippable frame. */
    ZSTD("\\x28\\xb5\\x2f\\xfd|[\\x50-\\x5f]\\x2a\\x4d\\x18"),
    LZ4("\\x04\\x22\\x4d\\x18"),
    NONE("");

    /** As much as the zstd decoder allows unasked, and twice what {@code xz -9} needs. */
    static final int MAX_WINDOW_KIB = 129 << 10;

    private static final int BUFFER = 64 << 10;

    private final Pattern magic;

    Compression(String magic) {
        this.magic = Pattern.compile(magic);
    }

    /** {@code head} has one char for each byte. */
    public static Compression of(String head) {
        return Stream.of(values())
                .filter(compression -> compression.magic.matcher(head).lookingAt())
                .findFirst()
                .orElseThrow();
    }

    /** Whether a decoder failed because the stream refers further back than is allowed. */
    public static boolean needsLargerWindow(Exception failure) {
        return failure instanceof MemoryLimitException
                || String.valueOf(failure.getMessage()).contains("too much memory");
    }

    /** Close the result, since some decoders hold native memory. */
    public InputStream decode(InputStream in) throws IOException {
        return decode(in, MAX_WINDOW_KIB);
    }

    public InputStream decode(InputStream in, int maxXzWindowKib) throws IOException {
        return switch (this) {
            case GZIP -> new GZIPInputStream(in, BUFFER);
            case BZIP2 -> new BZip2CompressorInputStream(in, true);
            case XZ -> new XZInputStream(in, maxXzWindowKib);
            case ZSTD -> new ZstdInputStreamNoFinalizer(new LastByteAlone(in));
            case LZ4 -> new FramedLZ4CompressorInputStream(in, true);
            case NONE -> in;
        };
    }

    /** zstd-jni notices a cut frame only if it reads something after the last whole one has ended. */
    private static final class LastByteAlone extends PushbackInputStream {
        LastByteAlone(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = super.read(buffer, offset, length);
            if (count > 1) {
                unread(buffer[offset + --count]);
            }
            return count;
        }
    }
}
