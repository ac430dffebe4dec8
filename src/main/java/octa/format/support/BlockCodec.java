package octa.format.support;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import octa.compression.Lz4Frames;
import octa.format.FormatException;
import octa.storage.io.TempFiles;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyError;

/** The ways in which columnar formats compress a block of bytes. */
public enum BlockCodec {
    NONE,
    DEFLATE,
    GZIP,
    SNAPPY,
    LZO,
    LZ4,
    LZ4_FRAME,
    ZSTD,
    BROTLI,

    /** These two are quicker, and for rows that is worth loading a native library. */
    NATIVE_SNAPPY,
    NATIVE_ZSTD;

    /** The number of bytes written. Negative if the block is malformed or does not fit: not every codec tells which. */
    public int decompress(Slice block, byte[] into) {
        try {
            return switch (this) {
                case NONE -> drain(block.stream(), into);
                case DEFLATE -> inflate(block, into);
                case GZIP -> drain(new GZIPInputStream(block.stream(), 1 << 16), into);
                case SNAPPY -> decompress(new SnappyDecompressor(), block, into);
                case LZO -> decompress(new LzoDecompressor(), block, into);
                case LZ4 -> decompress(new Lz4Decompressor(), block, into);
                case LZ4_FRAME -> Lz4Frames.decompress(block.buffer(), into);
                case ZSTD -> decompress(new ZstdDecompressor(), block, into);
                case NATIVE_SNAPPY -> nativeSnappy(block, into);
                case NATIVE_ZSTD ->
                    (int) Zstd.decompressByteArray(into, 0, into.length, block.bytes, block.from, block.length());
                case BROTLI -> drain(new BrotliInputStream(block.stream()), into);
            };
        } catch (IOException | RuntimeException e) {
            return -1;
        } catch (LinkageError | SnappyError e) {
            throw TempFiles.noNativeLibrary(TempFiles.folder(), e);
        }
    }

    /** For a block whose plain length the file declares. */
    public Slice decompress(Slice block, long length) throws FormatException {
        return length == 0 ? Slice.EMPTY : decompress(block, length, new byte[Limits.block(length)]);
    }

    /** The same, into an array of at least that length. */
    public Slice decompress(Slice block, long length, byte[] into) throws FormatException {
        // Some writers store nothing at all for an empty block.
        if (length != 0 && decompress(block, into) != length) {
            throw Refusals.corrupt("a block of rows does not decompress");
        }
        return new Slice(into).part(0, (int) length);
    }

    /** The library itself would write past the array's end. */
    private static int nativeSnappy(Slice block, byte[] into) throws IOException {
        int length = Snappy.uncompressedLength(block.bytes, block.from, block.length());
        return length < 0 || length > into.length
                ? -1
                : Snappy.uncompress(block.bytes, block.from, block.length(), into, 0);
    }

    private static int inflate(Slice block, byte[] into) throws IOException {
        try (var inflater = new Inflater(true)) {
            return drain(
                    new InflaterInputStream(block.stream(), inflater, Math.clamp(block.length(), 1, 1 << 16)), into);
        }
    }

    private static int decompress(Decompressor codec, Slice block, byte[] into) {
        return codec.decompress(block.bytes, block.from, block.length(), into, 0, into.length);
    }

    private static int drain(InputStream source, byte[] into) throws IOException {
        try (source) {
            int length = source.readNBytes(into, 0, into.length);
            return length < into.length || source.read() < 0 ? length : -1;
        }
    }
}
