package octa.compare.model;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import octa.error.OctaException;

/** What is known of one path across the folders. */
public enum Status {
    SAME,
    DIFFERENT,
    MISSING,
    ERROR;

    private final String id = name().toLowerCase(Locale.ROOT);

    public String id() {
        return id;
    }

    /** No names at all means every status. */
    public static Set<Status> parse(List<String> names) {
        Set<Status> statuses = names.isEmpty() ? EnumSet.allOf(Status.class) : EnumSet.noneOf(Status.class);
        for (String name : names) {
            statuses.add(Stream.of(values())
                    .filter(status -> status.id.equals(name.strip()))
                    .findFirst()
                    .orElseThrow(() ->
                            new OctaException("unknown status '" + name + "'; use same, different, missing or error")));
        }
        return statuses;
    }
}
