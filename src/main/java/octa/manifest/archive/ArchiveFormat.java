package octa.manifest.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import jakarta.inject.Singleton;
import octa.compression.Compression;
import octa.manifest.Manifest;
import octa.manifest.ManifestFormat;
import octa.run.Run;
import octa.storage.io.RangeFile;

/** Recognises a zip or tar archive by its first bytes. Any compressed file is claimed, since only unpacking shows more. */
@Singleton
public final class ArchiveFormat implements ManifestFormat {
    private static final int TAR_MAGIC_AT = 257;

    @Override
    public String kind() {
        return "archive";
    }

    @Override
    public boolean recognises(String name, byte[] head) {
        String text = new String(head, ISO_8859_1);
        // The oldest tar format has no magic, and neither has an empty archive.
        boolean isTar = hasTarMagic(text) || (name.endsWith(".tar") && text.indexOf('\0') >= 0);
        return isTar || isZip(text) || Compression.of(text) != Compression.NONE;
    }

    @Override
    public Manifest open(RangeFile file, String location, Run run) {
        return new Archive(file, location, run);
    }

    static boolean hasTarMagic(String head) {
        return head.startsWith("ustar\0", TAR_MAGIC_AT) || head.startsWith("ustar  \0", TAR_MAGIC_AT);
    }

    static boolean isZip(String head) {
        return head.startsWith("PK\3\4") || head.startsWith("PK\5\6") || head.startsWith("PK\7\10");
    }
}
