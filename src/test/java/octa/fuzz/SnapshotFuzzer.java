package octa.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import octa.error.OctaException;
import octa.manifest.Manifests;

/** Any bytes are a snapshot or are refused in words. */
public final class SnapshotFuzzer {
    private static final String HEADER =
            "{\"octa_snapshot\":1,\"location\":\"/\",\"created\":\"2026-10-14T09:12:00Z\",\"include\":[],\"exclude\":[]}\n";
    private static final String ENTRY = "{\"blake3\":\"" + "0".repeat(64) + "\",";

    private SnapshotFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        // The starts take the fuzzer past what it would need hours to guess.
        for (String start : List.of("", HEADER, HEADER + ENTRY)) {
            var bytes = new ByteArrayOutputStream();
            bytes.writeBytes(start.getBytes(UTF_8));
            bytes.writeBytes(input);
            try {
                if (Manifests.SNAPSHOT.recognises("fuzzed", bytes.toByteArray())) {
                    Manifests.read(Manifests.SNAPSHOT, "fuzzed", bytes.toByteArray());
                }
            } catch (OctaException refused) {
                // As it should be.
            }
        }
    }
}
