package octa.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import octa.manifest.Manifests;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarUtils;

/** Each header gets its checksum back, since a wrong one would keep every change from the parser. */
public final class TarFuzzer {
    private static final int RECORD = 512;
    private static final int CHECKSUM_AT = 148;
    private static final int MAGIC_AT = 257;

    private TarFuzzer() {}

    public static List<byte[]> seeds() throws IOException {
        var seeds = new ArrayList<byte[]>();
        for (int mode : List.of(TarArchiveOutputStream.LONGFILE_GNU, TarArchiveOutputStream.LONGFILE_POSIX)) {
            var out = new ByteArrayOutputStream();
            try (var tar = new TarArchiveOutputStream(out, RECORD)) {
                tar.setLongFileMode(mode);
                for (byte type : "0125S".getBytes(UTF_8)) {
                    var member = new TarArchiveEntry((type == '0' ? "long/".repeat(25) : "") + (char) type, type);
                    member.setLinkName("a");
                    tar.putArchiveEntry(member);
                    tar.closeArchiveEntry();
                }
            }
            seeds.add(out.toByteArray());
        }
        seeds.add(Fuzzing.resource("report-cases/mac-tar-excluded/data.tar"));
        return seeds;
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        byte[] tar = bytes.clone();
        for (int at = 0; at + RECORD <= tar.length; at += RECORD) {
            if (new String(tar, at + MAGIC_AT, 5, ISO_8859_1).equals("ustar")) {
                Arrays.fill(tar, at + CHECKSUM_AT, at + CHECKSUM_AT + 8, (byte) ' ');
                long sum = TarUtils.computeCheckSum(Arrays.copyOfRange(tar, at, at + RECORD));
                TarUtils.formatCheckSumOctalBytes(sum, tar, at + CHECKSUM_AT, 8);
            }
        }
        Fuzzing.readManifest(Manifests.ARCHIVE, "a.tar", tar);
    }
}
