package octa.format.orc;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import octa.format.FormatException;
import octa.format.support.Refusals;
import octa.format.support.Slice;
import org.brotli.dec.BrotliInputStream;

/** In the order of ORC's numbers. */
enum OrcCodec {
    NONE,
    ZLIB,
    SNAPPY,
    LZO,
    LZ4,
    ZSTD,
    BROTLI;

    static OrcCodec numbered(int number) throws FormatException {
        if (number >= values().length) {
            throw Refusals.unsupported("ORC's compression number " + number);
        }
        return values()[number];
    }

    /** The number of bytes written. Negative if the chunk is malformed or does not fit: not every codec tells which. */
    int decompress(Slice chunk, byte[] into) {
        try {
            return switch (this) {
                case NONE -> drain(chunk.stream(), into);
                case ZLIB -> inflate(chunk, into);
                case SNAPPY -> block(new SnappyDecompressor(), chunk, into);
                case LZO -> block(new LzoDecompressor(), chunk, into);
                case LZ4 -> block(new Lz4Decompressor(), chunk, into);
                case ZSTD -> block(new ZstdDecompressor(), chunk, into);
                case BROTLI -> drain(new BrotliInputStream(chunk.stream()), into);
            };
        } catch (IOException | RuntimeException e) {
            return -1;
        }
    }

    private static int inflate(Slice chunk, byte[] into) throws IOException {
        try (var inflater = new Inflater(true)) {
            return drain(new InflaterInputStream(chunk.stream(), inflater), into);
        }
    }

    private static int block(Decompressor codec, Slice chunk, byte[] into) {
        return codec.decompress(chunk.toArray(), 0, chunk.length(), into, 0, into.length);
    }

    private static int drain(InputStream source, byte[] into) throws IOException {
        try (source) {
            int length = source.readNBytes(into, 0, into.length);
            return length < into.length || source.read() < 0 ? length : -1;
        }
    }
}
