package octa.manifest.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.Set;
import octa.compression.ArchiveInput;
import octa.compression.BadArchiveException;
import octa.compression.Compression;
import octa.error.OctaException;
import octa.manifest.Manifest;
import octa.manifest.ManifestFormat;
import octa.run.Run;
import octa.storage.io.RangeFile;
import octa.storage.model.Checksum;

/** An archive as a side. It is read once from start to end, and nothing is unpacked to disk. */
record Archive(RangeFile file, String location, Run run) implements Manifest {
    @Override
    public boolean isArchive() {
        return true;
    }

    @Override
    public void read(Set<Checksum.Algorithm> wanted, Sink sink) throws IOException {
        String head = new String(file.read(0, (int) Math.min(file.size(), ManifestFormat.HEAD)), ISO_8859_1);
        try (var members = new Members(location, wanted, run)) {
            // A tar archive starts with a name, which could look like any other magic.
            if (ArchiveFormat.hasTarMagic(head)) {
                TarReader.read(file, Compression.NONE, members, run);
            } else if (ArchiveFormat.isZip(head)) {
                ZipReader.read(file, members, run);
            } else {
                TarReader.read(file, Compression.of(head), members, run);
            }
            members.passTo(sink);
        } catch (ArchiveInput.ReadFailure e) {
            throw e.failure();
        } catch (BadArchiveException e) {
            throw new OctaException(location + ": " + e.getMessage(), e);
        }
    }
}
