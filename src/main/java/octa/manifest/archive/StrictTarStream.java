package octa.manifest.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import octa.compression.BadArchiveException;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.jspecify.annotations.Nullable;

/**
 * The library's tar reader, made strict. By itself it takes a cut between two members for the end, and alters long names:
 * it drops a leading slash and replaces bytes that are not UTF-8. Names here have one char for each byte.
 */
final class StrictTarStream extends TarArchiveInputStream {
    private static final int MAX_HEADER_BYTES = 16 << 20;
    private static final int MAX_HEADERS = 16;

    private final ByteArrayOutputStream longName = new ByteArrayOutputStream();
    private final ByteArrayOutputStream longLink = new ByteArrayOutputStream();
    private final ByteArrayOutputStream pax = new ByteArrayOutputStream();
    private Map<String, String> paxValues = Map.of();
    private int headers;
    private boolean sawEnd;

    /** {@code in} must fill every read, or the library loses its place in a sparse file. */
    StrictTarStream(InputStream in) {
        super(in, TarConstants.DEFAULT_RCDSIZE, ISO_8859_1.name());
    }

    /** Null at the end of the archive. */
    @Nullable
    TarArchiveEntry nextMember() throws IOException {
        longName.reset();
        longLink.reset();
        pax.reset();
        headers = 0;
        TarArchiveEntry member = getNextEntry();
        if (member == null && headers > 1) {
            throw BadArchiveException.cutShort();
        }
        paxValues = paxValues(pax.toString(ISO_8859_1));
        return member;
    }

    String name(TarArchiveEntry member) {
        return paxValues.getOrDefault(
                "GNU.sparse.name", paxValues.getOrDefault("path", or(longName, member.getName())));
    }

    String linkName(TarArchiveEntry member) {
        return paxValues.getOrDefault("linkpath", or(longLink, member.getLinkName()));
    }

    /** The library calls this again, recursively, for each extra header of a member. */
    @Override
    public @Nullable TarArchiveEntry getNextEntry() throws IOException {
        if (++headers > MAX_HEADERS) {
            throw BadArchiveException.damaged("a member has more than " + MAX_HEADERS + " headers");
        }
        return super.getNextEntry();
    }

    @Override
    protected byte @Nullable [] readRecord() throws IOException {
        byte[] record = super.readRecord();
        if (record == null && !sawEnd) {
            throw BadArchiveException.cutShort();
        }
        if (sawEnd && !isEOFRecord(record)) {
            throw TarReader.dataAfterEnd();
        }
        sawEnd = isEOFRecord(record);
        return record;
    }

    /** Keeps a copy of the extra headers as the library reads them. */
    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        TarArchiveEntry current = getCurrentEntry();
        ByteArrayOutputStream copy = current.isGNULongNameEntry()
                ? longName
                : current.isGNULongLinkEntry() ? longLink : current.isPaxHeader() ? pax : null;
        if ((copy != null || current.isGlobalPaxHeader()) && current.getSize() > MAX_HEADER_BYTES) {
            throw new BadArchiveException("the archive has a header of more than 16 MiB");
        }
        int count = super.read(buffer, offset, length);
        if (copy != null && count > 0) {
            copy.write(buffer, offset, count);
        }
        return count;
    }

    private static String or(ByteArrayOutputStream extra, String otherwise) {
        return extra.size() == 0 ? otherwise : extra.toString(ISO_8859_1).split("\0", 2)[0];
    }

    /** Each record is {@code LENGTH key=value\n}. The library has checked their form. */
    private static Map<String, String> paxValues(String records) {
        Map<String, String> values = new HashMap<>();
        for (int at = 0; at < records.length() && Character.isDigit(records.charAt(at)); ) {
            int space = records.indexOf(' ', at);
            int equals = records.indexOf('=', space);
            int end = at + Integer.parseInt(records, at, space, 10);
            if (end - 1 > equals + 1) {
                values.put(records.substring(space + 1, equals), records.substring(equals + 1, end - 1));
            }
            at = Math.max(end, at + 1);
        }
        return values;
    }
}
