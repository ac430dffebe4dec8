package octa.format.text;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;
import octa.compression.Compression;
import octa.compression.GzipMembers;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.Loading.Packing;
import octa.format.support.Refusals;
import octa.run.MemoryPool;
import octa.run.Run;
import octa.storage.io.BulkStream;
import octa.storage.io.RangeFile;
import org.jspecify.annotations.Nullable;

/** Undoes a text file's compression, and turns each library's failures into reasons. */
public final class Decompressor extends BulkStream {
    private static final int BUFFER = 1 << 15;
    private static final int HEAD = 512;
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
            case ZSTD -> Compression.ZSTD.decode(compressed);
            case BZIP2 -> Compression.BZIP2.decode(compressed);
            case XZ -> Compression.XZ.decode(compressed, MAX_XZ_KIB);
            default -> new GzipMembers(compressed);
        };
    }

    private FormatException explain(IOException failure) {
        String stream = "its " + packing.label() + " stream ";
        String message = String.valueOf(failure.getMessage());
        if (Compression.needsLargerWindow(failure)) {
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
