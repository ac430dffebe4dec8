package octa.fuzz;

import java.io.IOException;
import java.util.List;
import octa.format.json.JsonReader;
import octa.format.text.Texts;

public final class JsonFuzzer {
    private JsonFuzzer() {}

    public static List<byte[]> seeds() {
        return List.of(
                Texts.utf8("[{\"a\": [1, 2.5e3, NaN], \"b\": {\"c\": \"2026-10-14 09:30\"}}, null]"),
                Texts.utf8("{\"é\": true}\n{\"\\u00e9\": [[{}]], \"d\": \"\\ud83d\"}\n"));
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        Fuzzing.read(new JsonReader(), "json", bytes);
    }
}
