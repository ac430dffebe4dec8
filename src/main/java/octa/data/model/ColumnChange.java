package octa.data.model;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * How one column differs in the rows that share a key.
 *
 * @param changed the rows in which it differs
 * @param largestDifference between two numbers, or in seconds between two times; null if no two were such
 * @param largestDifferenceUnit "seconds" for times, and otherwise null
 * @param cause null if no pattern explains at least half of the changed rows
 */
@RegisterForReflection
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record ColumnChange(
        String column,
        long changed,
        long becameNull,
        long wasNull,
        @Nullable BigDecimal largestDifference,
        @Nullable String largestDifferenceUnit,
        @Nullable Cause cause) {}
