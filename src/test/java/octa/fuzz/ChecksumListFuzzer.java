package octa.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import octa.manifest.Manifests;

public final class ChecksumListFuzzer {

    private ChecksumListFuzzer() {}

    public static List<byte[]> seeds() throws IOException {
        var seeds = new ArrayList<byte[]>();
        for (String list : List.of(
                "in-utf16/SHA256SUMS", "signed/SHA256SUMS", "with-backslashes/SHA256SUMS", "from-hashdeep/known.txt")) {
            seeds.add(Fuzzing.resource("report-cases/list-" + list));
        }
        seeds.add("MD5 (a%%25) = %1$s\n\\%1$s  b\\n\n".formatted("0".repeat(32)).getBytes(UTF_8));
        return seeds;
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        Fuzzing.readManifest(Manifests.CHECKSUMS, "SHA256SUMS", bytes);
        Fuzzing.readManifest(Manifests.CHECKSUMS, "manifest-md5.txt", bytes);
    }
}
