package octa.manifest.checksums;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Set;
import octa.error.OctaException;
import octa.manifest.Manifest;
import octa.manifest.ManifestFormat;
import octa.run.Run;
import octa.storage.io.RangeFile;
import octa.storage.model.Checksum;
import octa.storage.model.Entry;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** Streams the lines of a checksum list. One bad line refuses the whole list. */
final class ChecksumList implements Manifest {
    private static final int MAX_LINE = 64 << 10;

    private final RangeFile file;
    private final String location;
    private final Run run;
    private final ChecksumLine.NameHint hint;
    private final ClearSignature signature = new ClearSignature();
    private @Nullable HashdeepLines hashdeep;
    private long lineNumber = 1;
    private boolean anyFile;

    ChecksumList(RangeFile file, String location, Run run) {
        this.file = file;
        this.location = location;
        this.run = run;
        this.hint = ChecksumLine.NameHint.of(file.name());
    }

    /** Without a byte order mark, and with UTF-16 turned into UTF-8. Other bytes stay, since a name need not be text. */
    static InputStream decoded(InputStream stored) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(stored)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return !in.hasBOM() || in.hasBOM(ByteOrderMark.UTF_8)
                ? in
                : ReaderInputStream.builder()
                        .setReader(new InputStreamReader(in, Charset.forName(in.getBOMCharsetName())))
                        .setCharset(UTF_8)
                        .get();
    }

    @Override
    public boolean mayHaveTopFolder() {
        return true;
    }

    @Override
    public void read(Set<Checksum.Algorithm> wanted, Sink sink) throws IOException {
        try (InputStream stored = file.stream(0);
                InputStream in = decoded(stored)) {
            byte[] block = in.readNBytes(ManifestFormat.HEAD);
            char separator = new String(block, ISO_8859_1).indexOf('\0') >= 0 ? '\0' : '\n';
            var line = new ByteArrayOutputStream();
            for (; block.length > 0; block = in.readNBytes(MAX_LINE)) {
                run.checkCancelled();
                int start = 0;
                for (int at = 0; at < block.length; at++) {
                    if (block[at] == separator) {
                        append(line, block, start, at);
                        take(line, separator, sink);
                        start = at + 1;
                    }
                }
                append(line, block, start, block.length);
            }
            take(line, separator, sink);
        }
        if (signature.isCutShort()) {
            throw new OctaException(location + ": the signed checksum list is cut short");
        }
        if (signature.wasSeen()) {
            run.warn(
                    "signature-not-checked",
                    location + " is signed, and octa does not check the signature; gpg --verify does");
        }
        if (!anyFile) {
            throw new OctaException(location + ": the checksum list names no file");
        }
    }

    private void append(ByteArrayOutputStream line, byte[] block, int start, int end) {
        line.write(block, start, end - start);
        if (line.size() > MAX_LINE) {
            throw badLine("it is longer than 64 KiB");
        }
    }

    private void take(ByteArrayOutputStream bytes, char separator, Sink sink) {
        String text = bytes.toString(ISO_8859_1);
        if (separator == '\n' && text.endsWith("\r")) {
            text = text.substring(0, text.length() - 1);
        }
        Entry entry = entry(text, separator);
        if (entry != null) {
            sink.file(entry);
            anyFile = true;
        }
        bytes.reset();
        lineNumber++;
    }

    /** Null for a line that names no file. */
    private @Nullable Entry entry(String text, char separator) {
        try {
            ChecksumLine line = parse(signature.unwrap(text), separator);
            if (line == null) {
                return null;
            }
            // With the checksum as its version, a path that is listed twice is an error unless both lines agree.
            String version = line.digest().values().getFirst().hex();
            return new Entry(line.path(), line.size(), Entry.UNKNOWN_TIME, version, List.of(), line.digest());
        } catch (IllegalArgumentException e) {
            throw badLine(String.valueOf(e.getMessage()));
        }
    }

    private @Nullable ChecksumLine parse(String text, char separator) {
        if (text.equals(HashdeepLines.FIRST_LINE)) {
            hashdeep = new HashdeepLines();
        }
        if (text.isEmpty()) {
            return null;
        }
        if (hashdeep != null) {
            return hashdeep.parse(text);
        }
        return text.startsWith("#") ? null : ChecksumLine.parse(text, hint, separator == '\0');
    }

    private OctaException badLine(String fault) {
        return new OctaException(location + ": line " + lineNumber + " of the checksum list: " + fault);
    }
}
