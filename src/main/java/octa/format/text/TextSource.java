package octa.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.infer.Findings;
import octa.run.Run;
import octa.storage.io.BulkStream;
import octa.storage.io.RangeFile;

/** A file's text, decompressed and without its byte order mark, as UTF-8 or Windows-1252 bytes. */
public final class TextSource extends BulkStream {
    public static final int HEAD_LENGTH = 1 << 16;

    /** How far a compressed file is read on, to learn whether damage is why its text made no sense. */
    private static final int MAX_DRAIN = 64 << 20;

    /** Reads the text of one format. */
    public interface Parser<T> {
        T parse(TextSource text) throws IOException;
    }

    private final Run run;
    private final Encoding encoding;
    private final Utf8Check check = new Utf8Check();
    private InputStream rest;
    private byte[] head;
    private int headRead;
    private boolean ended;

    private TextSource(InputStream in, Run run) throws IOException {
        this.run = run;
        rest = in;
        head = in.readNBytes(HEAD_LENGTH);
        encoding = Encoding.of(head);
        head = encoding.markLength() == 0 ? head : Arrays.copyOfRange(head, encoding.markLength(), head.length);
        if (!encoding.charset().equals(UTF_8)) {
            recode(encoding.charset(), UnaryOperator.identity());
        }
    }

    /** {@code format} is the name in messages of what the file should be. */
    public static <T> T read(RangeFile file, String extension, String format, Run run, Parser<T> parser)
            throws IOException {
        run.checkCancelled();
        try (InputStream raw = file.stream(0);
                InputStream in = Decompressor.open(raw, extension, run)) {
            var text = new TextSource(in, run);
            try {
                FormatException impostor = Impostors.identify(format, text.head);
                if (impostor != null) {
                    throw impostor;
                }
                return parser.parse(text);
            } catch (FormatException e) {
                if (Decompressor.isNamedBy(extension)
                        && (e.code() == Code.AMBIGUOUS || e.code() == Code.WRONG_FORMAT)) {
                    drain(in, run);
                }
                throw e;
            }
        }
    }

    private static void drain(InputStream in, Run run) throws IOException {
        var buffer = new byte[HEAD_LENGTH];
        for (int left = MAX_DRAIN; left > 0 && in.readNBytes(buffer, 0, HEAD_LENGTH) > 0; left -= HEAD_LENGTH) {
            run.checkCancelled();
        }
    }

    /** The first bytes, which are still to be read. */
    public byte[] head() {
        return head;
    }

    /** Before the first read, puts an ASCII character in the place of one that takes several bytes. */
    public void replace(char from, char to) throws IOException {
        var start = new Utf8Check();
        start.update(head, 0, head.length);
        recode(start.isValid() ? UTF_8 : Encoding.windows1252(), text -> text.replace(from, to));
    }

    /** Before the first read, has a Windows-1252 file come out as UTF-8. */
    public void recodeWindows1252() throws IOException {
        recode(Encoding.windows1252(), UnaryOperator.identity());
    }

    private void recode(Charset charset, UnaryOperator<String> edit) throws IOException {
        // A sequence closes each stream at its end, but this one belongs to the caller.
        InputStream unclosed = new FilterInputStream(rest) {
            @Override
            public void close() {}
        };
        rest = new Recoder(new SequenceInputStream(new ByteArrayInputStream(head), unclosed), charset, edit);
        head = rest.readNBytes(HEAD_LENGTH);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        run.checkCancelled();
        int count = Math.min(length, head.length - headRead);
        if (count > 0) {
            System.arraycopy(head, headRead, buffer, offset, count);
            headRead += count;
        } else {
            count = rest.read(buffer, offset, length);
        }
        ended |= count < 0;
        check.update(buffer, offset, offset + count);
        return count;
    }

    public boolean hasEnded() {
        return ended;
    }

    /** Of the bytes read so far. */
    public boolean isUtf8() {
        return check.isValid();
    }

    /** ASCII shows no encoding, since it is both UTF-8 and Windows-1252. */
    public void describeSpelling(Findings findings) {
        findings.spelled("byte order mark", encoding.markLength() == 0 ? "none" : encoding.family());
        if (!encoding.charset().equals(UTF_8) || !check.isAscii()) {
            findings.spelled("encoding", check.isValid() ? encoding.family() : "Windows-1252");
        }
    }
}
