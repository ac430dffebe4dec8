package octa.data.model;

import io.quarkus.runtime.annotations.RegisterForReflection;
import org.jspecify.annotations.Nullable;

/**
 * A pattern that the differing rows bear out.
 *
 * @param rows how many it explains, counted on all of them
 * @param option the option that would accept these differences; null if none would
 */
@RegisterForReflection
public record Cause(
        String kind, long rows, String sentence, @Nullable String option) {}
