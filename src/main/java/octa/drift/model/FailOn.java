package octa.drift.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The mildest drift that fails a check. */
public enum FailOn {
    ANY(Severity.COSMETIC),
    COMPATIBLE(Severity.COMPATIBLE),
    BREAKING(Severity.BREAKING);

    private final Severity least;

    FailOn(Severity least) {
        this.least = least;
    }

    public boolean fails(Departure change) {
        return change.severity().isAtLeast(least);
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
