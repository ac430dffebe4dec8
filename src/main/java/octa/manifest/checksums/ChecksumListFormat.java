package octa.manifest.checksums;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import jakarta.inject.Singleton;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;
import octa.manifest.Manifest;
import octa.manifest.ManifestFormat;
import octa.run.Run;
import octa.storage.io.RangeFile;

/** Recognises a checksum list by its lines. One with a list's name is claimed too, so that its bad line can be named. */
@Singleton
public final class ChecksumListFormat implements ManifestFormat {
    private static final Pattern NAME =
            Pattern.compile("(?i)(.*[._-])?(md5|sha(1|256|512)|b3|blake3)(sums?)?(\\.txt)?");

    @Override
    public String kind() {
        return "checksum list";
    }

    @Override
    public boolean recognises(String name, byte[] head) {
        String text;
        try (InputStream in = ChecksumList.decoded(new ByteArrayInputStream(head))) {
            text = new String(in.readAllBytes(), ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        int nul = text.indexOf('\0');
        if (nul >= 0) {
            // A NUL ends each line of sha256sum -z. An archive that holds a list has NULs before it.
            return ChecksumLine.looksLikeOne(text.substring(0, nul)) && !text.startsWith("\0", nul + 1);
        }
        return text.lines().anyMatch(line -> ChecksumLine.looksLikeOne(line) || line.equals(HashdeepLines.FIRST_LINE))
                || (NAME.matcher(name).matches() && !text.stripLeading().startsWith("{"));
    }

    @Override
    public Manifest open(RangeFile file, String location, Run run) {
        return new ChecksumList(file, location, run);
    }
}
