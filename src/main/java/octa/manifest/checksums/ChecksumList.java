package octa.manifest.checksums;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import octa.error.OctaException;
import octa.manifest.Manifest;
import octa.manifest.ManifestFormat;
import octa.run.Run;
import octa.storage.io.RangeFile;
import octa.storage.model.Checksum;
import octa.storage.model.Entry;

/** Streams the lines of a checksum list. One bad line refuses the whole list. */
final class ChecksumList implements Manifest {
    private static final int MAX_LINE = 64 << 10;
    private static final String UTF8_MARK = "\u00ef\u00bb\u00bf";

    private final RangeFile file;
    private final String location;
    private final Run run;
    private final ChecksumLine.NameHint hint;
    private long lineNumber = 1;
    private boolean anyFile;

    ChecksumList(RangeFile file, String location, Run run) {
        this.file = file;
        this.location = location;
        this.run = run;
        this.hint = ChecksumLine.NameHint.of(file.name());
    }

    static String withoutMark(String text) {
        return text.startsWith(UTF8_MARK) ? text.substring(UTF8_MARK.length()) : text;
    }

    @Override
    public void read(Set<Checksum.Algorithm> wanted, Sink sink) throws IOException {
        try (InputStream in = file.stream(0)) {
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
        String text = lineNumber == 1 ? withoutMark(bytes.toString(ISO_8859_1)) : bytes.toString(ISO_8859_1);
        if (separator == '\n' && text.endsWith("\r")) {
            text = text.substring(0, text.length() - 1);
        }
        if (!text.isEmpty() && !text.startsWith("#")) {
            sink.file(entry(text));
            anyFile = true;
        }
        bytes.reset();
        lineNumber++;
    }

    private Entry entry(String text) {
        try {
            ChecksumLine line = ChecksumLine.parse(text, hint);
            // With the checksum as its version, a path that is listed twice is an error unless both lines agree.
            String version = line.digest().values().getFirst().hex();
            return new Entry(line.path(), Entry.UNKNOWN_SIZE, Entry.UNKNOWN_TIME, version, List.of(), line.digest());
        } catch (IllegalArgumentException e) {
            throw badLine(String.valueOf(e.getMessage()));
        }
    }

    private OctaException badLine(String fault) {
        return new OctaException(location + ": line " + lineNumber + " of the checksum list: " + fault);
    }
}
