package octa.data.model;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.quarkus.runtime.annotations.RegisterForReflection;
import org.jspecify.annotations.Nullable;

/**
 * What was read of one side.
 *
 * @param version that of a table with a log; null for any other, and for several tables
 * @param rowsLeftOut the rows that were read and did not meet the conditions
 * @param filesLeftOut the files that were not read, since their partitions cannot meet the conditions
 */
@RegisterForReflection
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record SideRead(@Nullable Long version, long files, long bytes, long rowsLeftOut, long filesLeftOut) {
    public static final SideRead NOTHING = new SideRead(null, 0, 0, 0, 0);

    public SideRead plus(SideRead other) {
        return new SideRead(
                null,
                files + other.files,
                bytes + other.bytes,
                rowsLeftOut + other.rowsLeftOut,
                filesLeftOut + other.filesLeftOut);
    }
}
