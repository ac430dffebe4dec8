package octa.storage.listing;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import octa.error.OctaException;

/** What a listing does with a symbolic link. */
public enum LinkMode {
    /** Lists what the link leads to, under the link's path. */
    FOLLOW,
    /** Lists the link itself, with its target's text as its content. */
    COMPARE,
    /** Leaves the link out. */
    SKIP;

    public static LinkMode parse(String id) {
        for (LinkMode mode : values()) {
            if (mode.id().equals(id)) {
                return mode;
            }
        }
        throw new OctaException("unknown links mode '" + id + "'; use follow, compare or skip");
    }

    @JsonValue
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
