package octa.table.iceberg;

import com.google.common.collect.Lists;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import octa.storage.model.StorageException;
import octa.table.log.VersionChoice;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/** One snapshot of a table, with the columns that it is read with. The snapshot is null if nothing was ever written. */
record IcebergVersion(@Nullable Snapshot snapshot, org.apache.iceberg.Schema schema, UnaryOperator<TableScan> select) {
    private static final int NAMES_SHOWN = 8;

    /** As in Iceberg's own readers, a branch has today's columns, and any other snapshot those that it was written with. */
    static IcebergVersion of(org.apache.iceberg.Table table, VersionChoice choice) throws StorageException {
        String name = choice.version();
        if (name == null) {
            return new IcebergVersion(table.currentSnapshot(), table.schema(), scan -> scan);
        }
        Snapshot byId = choice.number().map(table::snapshot).orElse(null);
        if (byId == null && table.refs().containsKey(name)) {
            return new IcebergVersion(
                    table.snapshot(name), SnapshotUtil.schemaFor(table, name), scan -> scan.useRef(name));
        }
        Snapshot snapshot = byId == null ? byTime(table, choice) : byId;
        long id = snapshot.snapshotId();
        return new IcebergVersion(snapshot, SnapshotUtil.schemaFor(table, id), scan -> scan.useSnapshot(id));
    }

    private static Snapshot byTime(org.apache.iceberg.Table table, VersionChoice choice) throws StorageException {
        List<HistoryEntry> history = table.history();
        Instant time = choice.time().orElseThrow(() -> choice.absent(known(table)));
        HistoryEntry then = history.reversed().stream()
                .filter(entry -> !Instant.ofEpochMilli(entry.timestampMillis()).isAfter(time))
                .findFirst()
                .orElseThrow(() -> choice.absent(
                        history.isEmpty()
                                ? "it has no history"
                                : "its history starts at "
                                        + Instant.ofEpochMilli(
                                                history.getFirst().timestampMillis())));
        return Optional.ofNullable(table.snapshot(then.snapshotId()))
                .orElseThrow(() -> choice.absent("the snapshot " + then.snapshotId() + " has expired"));
    }

    private static String known(org.apache.iceberg.Table table) {
        List<String> names = Stream.concat(
                        table.refs().keySet().stream().sorted(),
                        Lists.newArrayList(table.snapshots()).reversed().stream()
                                .map(snapshot -> Long.toString(snapshot.snapshotId())))
                .toList();
        return names.isEmpty()
                ? "it has no snapshot"
                : "give a time, or a branch, tag or snapshot id that has not expired: "
                        + String.join(", ", names.subList(0, Math.min(names.size(), NAMES_SHOWN)))
                        + (names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "");
    }
}
