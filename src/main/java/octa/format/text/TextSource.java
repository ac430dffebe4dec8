package octa.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.Loading.Packing;
import octa.format.ReadOptions;
import octa.format.support.Refusals;
import octa.run.Run;
import octa.storage.io.BulkStream;
import octa.storage.io.RangeFile;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** A file's text as UTF-8, decompressed and without its byte order mark. */
public final class TextSource extends BulkStream {
    public static final int HEAD_LENGTH = 1 << 16;

    private static final int START_LENGTH = 1 << 10;

    /** How far a compressed file is read on, to learn whether damage is why its text made no sense. */
    private static final int MAX_DRAIN = 64 << 20;

    /** Reads the text of one format. */
    public interface Parser<T> {
        T parse(TextSource text) throws IOException;
    }

    private final Run run;
    private final Packing packing;
    private final @Nullable Charset marked;
    private final Utf8Stream rest;
    private final byte[] start;
    private final byte[] head;
    private int headRead;
    private boolean ended;

    private TextSource(InputStream in, Packing packing, @Nullable Charset named, Run run) throws IOException {
        this.run = run;
        this.packing = packing;
        BOMInputStream unmarked = withoutMark(in);
        marked = unmarked.hasBOM() ? Charset.forName(unmarked.getBOMCharsetName()) : null;
        var bytes = new PushbackInputStream(unmarked, START_LENGTH);
        start = bytes.readNBytes(START_LENGTH);
        bytes.unread(start);
        Charset known = marked != null ? marked : named;
        if (known == null && hasZeroInFirstLine(start)) {
            known = CharsetGuess.wide(start).orElse(null);
        }
        rest = new Utf8Stream(bytes, known);
        head = rest.readNBytes(HEAD_LENGTH);
    }

    public static BOMInputStream withoutMark(InputStream in) throws IOException {
        return BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE,
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE)
                .get();
    }

    /** As UTF-16 has, at the latest in its line end. */
    private static boolean hasZeroInFirstLine(byte[] start) {
        for (int i = 0; i < start.length && (i < 2 || start[i - 2] != '\n'); i++) {
            if (start[i] == 0) {
                return true;
            }
        }
        return false;
    }

    /** {@code format} is the name in messages of what the file should be. */
    public static <T> T read(RangeFile file, ReadOptions options, String format, Run run, Parser<T> parser)
            throws IOException {
        run.checkCancelled();
        Packing packing = Packing.ofName(options.extension());
        try (InputStream in = Decompressor.open(file, packing, run)) {
            var text = new TextSource(in, packing, options.text().encoding(), run);
            try {
                FormatException notText = Refusals.unlessText(
                        format, text.isWide() ? Arrays.copyOf(text.head, text.start.length / 4) : text.start);
                if (notText != null) {
                    throw notText;
                }
                return parser.parse(text);
            } catch (FormatException e) {
                if (packing != Packing.NONE && (e.code() == Code.AMBIGUOUS || e.code() == Code.WRONG_FORMAT)) {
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
        return count;
    }

    public boolean hasEnded() {
        return ended;
    }

    public Packing packing() {
        return packing;
    }

    /** UTF-8 for plain ASCII. */
    public Charset charset() {
        return showsEncoding() ? rest.charset() : UTF_8;
    }

    /** False for plain ASCII, which is the same in nearly every encoding. */
    public boolean showsEncoding() {
        return !rest.isAscii() || isWide();
    }

    private boolean isWide() {
        return rest.charset().name().contains("UTF-16") || rest.charset().name().contains("UTF-32");
    }

    public boolean isEncodingAGuess() {
        return rest.isGuessed();
    }

    /** The encoding as people call it, without a byte order. */
    public String encoding() {
        return nameOf(rest.charset());
    }

    /** The encoding that the byte order mark names, or "none". */
    public String mark() {
        return marked == null ? "none" : nameOf(marked);
    }

    private static String nameOf(Charset charset) {
        return switch (charset.name()) {
            case "windows-31j" -> "Shift_JIS";
            case "x-windows-949" -> "EUC-KR";
            default -> charset.name().replaceFirst("[LB]E$", "").replace("windows", "Windows");
        };
    }

    /** Says so if some of the bytes read so far did not decode. */
    public @Nullable String damage() {
        return rest.isDamaged()
                ? "some of its bytes are not valid " + encoding() + "; if that is not its encoding, pass --encoding"
                : null;
    }

    /** For a reader of values, which must not take U+FFFD for what the file holds. */
    public void requireUndamaged() throws FormatException {
        String damage = damage();
        if (damage != null) {
            throw Refusals.corrupt(damage);
        }
    }
}
