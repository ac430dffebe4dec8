package octa.data.model;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.quarkus.runtime.annotations.RegisterForReflection;
import org.jspecify.annotations.Nullable;

/**
 * What was read of one side.
 *
 * @param version that of a table with a log; null for any other, and for several tables
 * @param snapshot the id of an Iceberg table's snapshot, as text, since JSON's readers would round it
 * @param rowsLeftOut the rows that were read and did not meet the conditions
 * @param filesLeftOut the files that were not read, since their partitions cannot meet the conditions
 * @param filesShared those of the {@code files} that were not read, since both versions of the table have them
 * @param filteredByServer whether a database applied conditions itself, so that more rows were left out than were read
 */
@RegisterForReflection
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record SideRead(
        @Nullable Long version,
        @Nullable String snapshot,
        long files,
        long bytes,
        long rowsLeftOut,
        long filesLeftOut,
        long filesShared,
        boolean filteredByServer) {
    public static final SideRead NOTHING = new SideRead(null, null, 0, 0, 0, 0, 0, false);

    /** Whether the conditions left anything out. */
    public boolean anyLeftOut() {
        return rowsLeftOut + filesLeftOut > 0 || filteredByServer;
    }

    public SideRead plus(SideRead other) {
        return new SideRead(
                null,
                null,
                files + other.files,
                bytes + other.bytes,
                rowsLeftOut + other.rowsLeftOut,
                filesLeftOut + other.filesLeftOut,
                filesShared + other.filesShared,
                filteredByServer || other.filteredByServer);
    }
}
