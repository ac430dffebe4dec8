package octa.manifest.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.zip.Inflater;
import octa.compression.ArchiveInput;
import octa.compression.ZipContent;
import octa.compression.ZipDirectory;
import octa.compression.ZipMember;
import octa.run.Run;
import octa.storage.io.RangeFile;
import octa.storage.io.Spool;
import org.apache.commons.compress.archivers.zip.UnixStat;

/** Reads the members that a zip archive's directory names, in the order in which they are stored. */
final class ZipReader {
    private static final int MAX_LINK = 64 << 10;

    private ZipReader() {}

    static void read(RangeFile file, Members members, Run run) throws IOException {
        ZipDirectory directory = ZipDirectory.find(file);
        try (var listed = new Spool<>(Comparator.comparingLong(ZipMember::offset), ZipMember.CODEC)) {
            directory.read(file, listed::add, run);
            try (var in = new ArchiveInput(file, 0, run);
                    var inflater = new Inflater(true)) {
                for (ZipMember member : listed) {
                    InputStream packed = directory.packedContent(member, in);
                    long end = in.position() + member.packedSize();
                    take(member, packed, inflater, members);
                    in.skipNBytes(end - in.position());
                }
            }
        }
    }

    /** A member that cannot be unpacked is an error of its own, since the others do not depend on it. */
    private static void take(ZipMember member, InputStream packed, Inflater inflater, Members members)
            throws IOException {
        String name = member.name();
        if (name.endsWith("/") && member.size() == 0) {
            members.folder(name);
            return;
        }
        if (member.hasGarbledName()) {
            members.unreadable(
                    name,
                    "its name is in a code page that the zip does not name, such as GBK; unpack it with unzip -O GBK or the like, and compare that folder");
            return;
        }
        if (member.hasGuessedName()) {
            members.guessedName();
        }
        if (member.isEncrypted()) {
            members.unreadable(name, "protected by a password");
            return;
        }
        try (InputStream decoded = ZipContent.open(member, packed, inflater)) {
            if (decoded == null) {
                members.unreadable(
                        name, "compressed with zip method " + member.method() + ", which octa does not read");
            } else if (member.unixType() == UnixStat.LINK_FLAG && member.size() <= MAX_LINK) {
                String target = new String(decoded.readAllBytes(), ISO_8859_1);
                members.symbolicLink(name, member.modifiedNanos(), target);
            } else {
                members.file(name, member.modifiedNanos(), decoded);
            }
        } catch (IOException | IllegalArgumentException | IllegalStateException | IndexOutOfBoundsException e) {
            members.unreadable(name, "damaged in the archive: it does not unpack to its recorded size and CRC");
        }
    }
}
