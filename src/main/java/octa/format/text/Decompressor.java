package octa.format.text;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.List;
import java.util.stream.Stream;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.Loading.Packing;
import octa.format.support.Refusals;
import octa.run.MemoryPool;
import octa.run.Run;
import octa.storage.io.BulkStream;
import octa.storage.io.RangeFile;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.MemoryLimitException;
import org.tukaani.xz.XZInputStream;

/** Undoes a text file's compression, and turns each library's failures into reasons. */
public final class Decompressor extends BulkStream {
    private static final int BUFFER = 1 << 15;
    private static final int HEAD = 512;
    /** 128 MiB, which is also all that the zstd command takes unasked. */
    private static final int MAX_ZSTD_WINDOW_LOG = 27;
    /** Enough for xz -9. */
    private static final int MAX_XZ_KIB = 65 << 10;

    private final MemoryPool.Claim memory = new MemoryPool.Claim();
    private final Packing packing;
    private InputStream raw = InputStream.nullInputStream();
    private final BufferedInputStream compressed;
    private @Nullable InputStream decoder;
    private @Nullable IOException storageFailure;
    private boolean exhausted;

    private Decompressor(Packing packing) {
        this.packing = packing;

        compressed = new BufferedInputStream(new Watched(), BUFFER);
    }

    /** Each extension by itself, and with every compression. */
    public static List<String> extensions(String... plain) {
        return Stream.of(plain)
                .flatMap(extension -> Stream.of(Packing.values()).map(packing -> extension + packing.suffix()))
                .toList();
    }

    static InputStream open(RangeFile file, Packing packing, Run run) throws IOException {
        if (packing == Packing.NONE) {
            return file.stream(0);
        }
        if (packing == Packing.ZIP) {
            return ZipParts.onlyFile(file, run);
        }
        // About what a decoder holds for a file that was packed with the usual settings.
        int mebibytes = switch (packing) {
            case GZIP -> 0;
            case XZ -> 32;
            default -> 16;
        };
        var stream = new Decompressor(packing);
        try {
            if (mebibytes > 0) {
                stream.memory.add((long) mebibytes << 20, run);
            }
            stream.raw = file.stream(0);
            return stream;
        } catch (IOException | RuntimeException e) {
            stream.close();
            throw e;
        }
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        try {
            if (decoder == null) {
                decoder = start();
            }
            int count = decoder.read(buffer, offset, length);
            // The JDK's gzip takes a failure between two members for the end.
            if (storageFailure != null) {
                throw storageFailure;
            }
            return count;
        } catch (FormatException e) {
            throw e;
        } catch (IOException e) {
            throw storageFailure != null ? storageFailure : explain(e);
        }
    }

    private InputStream start() throws IOException {
        compressed.mark(HEAD);
        byte[] head = compressed.readNBytes(HEAD);
        compressed.reset();
        exhausted = false;
        if (!packing.couldStart(head)) {
            throw Refusals.misnamed(packing.label(), head);
        }
        return switch (packing) {
            case ZSTD -> new ZstdInputStreamNoFinalizer(new LastByteAlone(compressed)).setLongMax(MAX_ZSTD_WINDOW_LOG);
            case BZIP2 -> new BZip2CompressorInputStream(compressed, true);
            case XZ -> new XZInputStream(compressed, MAX_XZ_KIB);
            default -> new GzipMembers(compressed);
        };
    }

    private FormatException explain(IOException failure) {
        String stream = "its " + packing.label() + " stream ";
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof MemoryLimitException || message.contains("too much memory")) {
            return Refusals.tooLarge(stream + "refers back over " + (packing == Packing.XZ ? 64 : 128) + " MiB");
        }
        if (message.contains("Dictionary mismatch")) {
            return new FormatException(Code.UNSUPPORTED, stream + "needs a dictionary");
        }
        if (failure instanceof EOFException || (exhausted && !message.contains("checksum"))) {
            return Refusals.truncated(stream + "ends early");
        }
        return new FormatException(Code.CORRUPT, "corrupt: " + stream + "is damaged", failure);
    }

    @Override
    public void close() throws IOException {
        try (memory;
                InputStream _ = raw) {
            if (decoder != null) {
                decoder.close();
            }
        }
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

    /** Notes the end of the file and a failure of the storage, which the libraries report as they do damage. */
    private final class Watched extends BulkStream {
        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            try {
                int count = raw.read(buffer, offset, length);
                exhausted = count < 0;
                return count;
            } catch (IOException e) {
                storageFailure = e;
                throw e;
            }
        }
    }
}
