package octa.compare.model;

import java.util.Base64;
import octa.error.OctaException;
import octa.storage.model.EntryPath;

/** A path as the text of {@code next_after} and {@code after}. It is the path itself, unless text cannot hold that. */
public final class Continuation {
    private static final String ENCODED = "base64:";

    private Continuation() {}

    public static String of(EntryPath path) {
        String text = path.toString();
        return path.isUtf8() && !text.startsWith(ENCODED)
                ? text
                : ENCODED + Base64.getEncoder().encodeToString(path.toBytes());
    }

    public static EntryPath parse(String text) {
        try {
            return text.startsWith(ENCODED)
                    ? EntryPath.of(Base64.getDecoder().decode(text.substring(ENCODED.length())))
                    : EntryPath.of(text);
        } catch (IllegalArgumentException e) {
            throw new OctaException("after is not a next_after from an earlier answer", e);
        }
    }
}
