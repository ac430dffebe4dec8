package octa.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import octa.error.OctaException;
import octa.storage.TestStorage;
import octa.storage.model.Location;

/** Any text is a location or is refused in words, and a remote one reads back from its own text. */
public final class LocationFuzzer {
    private LocationFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        Location location;
        try {
            location = Location.parse(new String(input, UTF_8), TestStorage.EMPTY);
        } catch (OctaException refused) {
            return;
        }
        String text = location.toString();
        if (!location.isLocal()
                && !Location.parse(text + "/", TestStorage.EMPTY).equals(location)) {
            throw new AssertionError(text + " does not read back");
        }
    }
}
