package octa.drift.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How much a departure matters to a load, mildest first. */
public enum Severity {
    /** The same values, stored another way. */
    COSMETIC,
    /** Loads without loss, given a loader that unions by name or is handed the unified schema. */
    COMPATIBLE,
    BREAKING;

    @JsonValue
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean isAtLeast(Severity other) {
        return compareTo(other) >= 0;
    }
}
