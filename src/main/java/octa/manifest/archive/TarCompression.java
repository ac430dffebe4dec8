package octa.manifest.archive;

import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.tukaani.xz.XZInputStream;

/** How a tar archive may be compressed, by its first bytes. Parallel compressors write several streams in a row. */
enum TarCompression {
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

    TarCompression(String magic) {
        this.magic = Pattern.compile(magic);
    }

    /** {@code head} has one char for each byte. */
    static TarCompression of(String head) {
        return Stream.of(values())
                .filter(compression -> compression.magic.matcher(head).lookingAt())
                .findFirst()
                .orElseThrow();
    }

    InputStream decode(InputStream in) throws IOException {
        return switch (this) {
            case GZIP -> new GZIPInputStream(in, BUFFER);
            case BZIP2 -> new BZip2CompressorInputStream(in, true);
            case XZ -> new XZInputStream(in, MAX_WINDOW_KIB);
            case ZSTD -> new ZstdCompressorInputStream(in);
            case LZ4 -> new FramedLZ4CompressorInputStream(in, true);
            case NONE -> in;
        };
    }
}
