package octa.fuzz;

import java.io.IOException;
import java.util.List;
import octa.format.text.Texts;
import octa.manifest.Manifests;

public final class ZipFuzzer {

    private ZipFuzzer() {}

    public static List<byte[]> seeds() throws IOException {
        return List.of(
                Texts.zip("a", "text ".repeat(20), "d/", "", "d/b", "1"),
                Fuzzing.resource("report-cases/finder-zip-excluded/data.zip"),
                Fuzzing.resource("report-cases/zip-gbk-names/data.zip"));
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        Fuzzing.readManifest(Manifests.ARCHIVE, "a.zip", bytes);
    }
}
