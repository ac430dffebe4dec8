package octa.data.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Which of the two tables something belongs to. */
public enum Role {
    OLD,
    NEW;

    public Role other() {
        return this == OLD ? NEW : OLD;
    }

    @JsonValue
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
