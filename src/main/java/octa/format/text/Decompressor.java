package octa.format.text;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.support.Refusals;
import octa.run.Run;
import octa.storage.io.BulkStream;

/** Undoes the compression that a file's extension names. */
public final class Decompressor {
    private static final int HEAD = 512;

    private Decompressor() {}

    /** Each extension by itself, and with every compression. */
    public static List<String> extensions(String... plain) {
        var all = new ArrayList<String>();
        for (String extension : plain) {
            all.addAll(List.of(extension, extension + ".gz", extension + ".zst"));
        }
        return List.copyOf(all);
    }

    static boolean isNamedBy(String extension) {
        return extension.endsWith(".gz") || extension.endsWith(".zst");
    }

    static InputStream open(InputStream raw, String extension, Run run) throws IOException {
        if (!isNamedBy(extension)) {
            return raw;
        }
        boolean gzip = extension.endsWith(".gz");
        byte[] head = raw.readNBytes(HEAD);
        String start = HexFormat.of().formatHex(head, 0, Math.min(head.length, 4));
        String magic = gzip ? "1f8b" : "28b52ffd";
        boolean skippableFrame = !gzip && start.matches("5.2a4d18");
        if (!start.startsWith(magic) && !magic.startsWith(start) && !skippableFrame) {
            throw Impostors.instead(gzip ? "gzip" : "zstd", head);
        }
        var in = new PushbackInputStream(raw, HEAD);
        in.unread(head);
        return gzip ? new Gzip(in) : ZstdStream.open(in, run);
    }

    static FormatException cutShort(String compression) {
        return Refusals.truncated("its " + compression + " stream ends early");
    }

    static FormatException corrupt(String compression, Exception cause) {
        return new FormatException(Code.CORRUPT, "corrupt: its " + compression + " stream is damaged", cause);
    }

    private static final class Gzip extends BulkStream {
        private final InputStream in;

        Gzip(InputStream compressed) throws IOException {
            try {
                in = new GZIPInputStream(compressed, 1 << 15);
            } catch (EOFException _) {
                throw cutShort("gzip");
            } catch (ZipException e) {
                throw corrupt("gzip", e);
            }
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            try {
                return in.read(buffer, offset, length);
            } catch (EOFException _) {
                throw cutShort("gzip");
            } catch (ZipException e) {
                throw corrupt("gzip", e);
            }
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
