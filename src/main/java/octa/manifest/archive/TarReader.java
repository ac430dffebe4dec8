package octa.manifest.archive;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import octa.compression.ArchiveInput;
import octa.compression.BadArchiveException;
import octa.compression.Compression;
import octa.run.Run;
import octa.storage.io.BulkStream;
import octa.storage.io.RangeFile;
import octa.storage.model.Entry;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.tar.TarUtils;

/** Reads a tar archive's members in the order in which they are stored. */
final class TarReader {
    private static final int RECORD = TarConstants.DEFAULT_RCDSIZE;
    private static final int BUFFER = 64 << 10;

    /** A folder in one of GNU tar's incremental archives, whose content is a list of its names. */
    private static final byte FOLDER_DUMP = 'D';

    private static final byte VOLUME_LABEL = 'V';

    private TarReader() {}

    static void read(RangeFile file, Compression compression, Members members, Run run) throws IOException {
        var raw = new ArchiveInput(file, 0, run);
        try (raw;
                var decoded = new BufferedInputStream(compression.decode(raw), BUFFER)) {
            requireTar(decoded);
            var tar = new StrictTarStream(new BulkStream() {
                @Override
                public int read(byte[] buffer, int offset, int length) throws IOException {
                    int count = decoded.readNBytes(buffer, offset, length);
                    return count == 0 && length > 0 ? -1 : count;
                }
            });
            for (TarArchiveEntry member = tar.nextMember(); member != null; member = tar.nextMember()) {
                take(tar, member, members);
                if (member.getLinkFlag() == FOLDER_DUMP && member.isDirectory()) {
                    // The library expects no content in a folder.
                    decoded.skipNBytes(Math.ceilDiv(member.getSize(), RECORD) * RECORD);
                }
            }
            requireOnlyZeros(decoded, run);
        } catch (BadArchiveException e) {
            throw e;
        } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw explain(e, raw.isExhausted());
        }
    }

    private static void requireTar(InputStream decoded) throws IOException {
        decoded.mark(RECORD);
        byte[] first = decoded.readNBytes(RECORD);
        decoded.reset();
        try {
            if (first.length == RECORD && (Arrays.equals(first, new byte[RECORD]) || TarUtils.verifyCheckSum(first))) {
                return;
            }
        } catch (IllegalArgumentException notOctal) {
            // Reported below.
        }
        throw new BadArchiveException("not a folder, and it does not start with a valid tar header");
    }

    private static void take(StrictTarStream tar, TarArchiveEntry member, Members members) throws IOException {
        if (!member.isCheckSumOK()) {
            throw BadArchiveException.damaged("a member's header fails its checksum");
        }
        String name = tar.name(member);
        long modified = Entry.nanos(member.getLastModifiedTime().toInstant());
        if (member.isDirectory()) {
            members.folder(name);
            return;
        }
        switch (member.getLinkFlag()) {
            case TarConstants.LF_OLDNORM,
                    TarConstants.LF_NORMAL,
                    TarConstants.LF_CONTIG,
                    TarConstants.LF_GNUTYPE_SPARSE -> members.file(name, modified, tar);
            case TarConstants.LF_LINK -> members.hardLink(name, tar.linkName(member));
            case TarConstants.LF_SYMLINK -> members.symbolicLink(name, modified, tar.linkName(member));
            case TarConstants.LF_CHR, TarConstants.LF_BLK, TarConstants.LF_FIFO -> members.special(name);
            case VOLUME_LABEL -> {}
            default -> members.unreadable(name, "a tar member of a type that octa does not read");
        }
    }

    /** Reading to the end also makes the decompressor check its own checksum. */
    private static void requireOnlyZeros(InputStream rest, Run run) throws IOException {
        var zeros = new byte[BUFFER];
        for (byte[] block = rest.readNBytes(BUFFER); block.length > 0; block = rest.readNBytes(BUFFER)) {
            run.checkCancelled();
            if (!Arrays.equals(block, 0, block.length, zeros, 0, block.length)) {
                throw dataAfterEnd();
            }
        }
    }

    static BadArchiveException dataAfterEnd() {
        return BadArchiveException.damaged("data follows its end marker, as when two archives are joined");
    }

    private static BadArchiveException explain(Exception failure, boolean atEndOfFile) {
        String message = String.valueOf(failure.getMessage());
        if (Compression.needsLargerWindow(failure)) {
            return new BadArchiveException("unpacking the archive needs a window of more than 128 MiB");
        }
        if (failure instanceof EOFException || message.contains("Truncated")) {
            return BadArchiveException.cutShort();
        }
        return atEndOfFile
                ? new BadArchiveException("the archive is cut short or damaged")
                : BadArchiveException.damaged("it cannot be unpacked");
    }
}
