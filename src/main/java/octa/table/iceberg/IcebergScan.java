package octa.table.iceberg;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import octa.format.FormatException;
import octa.format.Value;
import octa.table.log.LiveFile;
import octa.table.log.LoggedPath;
import octa.table.log.TableFolder;
import octa.table.log.TableState;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Plans a scan of a table's current snapshot. */
final class IcebergScan {
    private static final int MANIFESTS_AT_ONCE = 8;
    private static final int NEWEST_FORMAT = 3;

    private IcebergScan() {}

    static TableState read(TableFolder root, MetadataFile current) throws IOException {
        TableMetadata metadata = parse(root, current);
        var io = new IcebergFiles(root, location -> locate(root, metadata, location));
        var columns = new IcebergColumns(metadata);
        var layout = columns.layout();
        var deletes = new IcebergDeletes(io, columns, layout);
        checkManifestsAreWhole(metadata.currentSnapshot(), io);
        var table = new BaseTable(new StaticTableOperations(metadata, io), "table", _ -> {});
        // Files of one partition share one map.
        Map<Map<String, Value>, Map<String, Value>> partitions = new HashMap<>();
        List<LiveFile> live = new ArrayList<>();
        ExecutorService pool = Executors.newFixedThreadPool(
                MANIFESTS_AT_ONCE, Thread.ofVirtual().name("octa-manifests").factory());
        try (CloseableIterable<FileScanTask> tasks =
                table.newScan().planWith(pool).planFiles()) {
            for (FileScanTask task : tasks) {
                root.run().checkCancelled();
                Map<String, Value> partition = partitions.computeIfAbsent(partition(task, metadata.schema()), p -> p);
                live.add(new LiveFile(
                        io.locate().apply(task.file().location()),
                        extension(task.file()),
                        task.file().fileSizeInBytes(),
                        partition,
                        task.deletes().isEmpty() ? null : deletes.of(task, partition)));
            }
        } finally {
            pool.shutdownNow();
        }
        return new TableState(current.version(), layout, live);
    }

    static String extension(ContentFile<?> file) {
        return file.format().name().toLowerCase(Locale.ROOT);
    }

    private static TableMetadata parse(TableFolder root, MetadataFile current) throws FormatException {
        TableMetadata metadata;
        try {
            metadata = TableMetadataParser.read(new IcebergFiles(root, LoggedPath::relative), current.path());
        } catch (IllegalArgumentException e) {
            // The library has no exception of its own for this.
            if (String.valueOf(e.getMessage()).contains("unsupported version")) {
                throw newerFormat();
            }
            throw e;
        }
        if (metadata.formatVersion() > NEWEST_FORMAT) {
            throw newerFormat();
        }
        if (metadata.properties().containsKey("encryption.key-id")) {
            throw new FormatException(FormatException.Code.UNSUPPORTED, "the table is encrypted");
        }
        return metadata;
    }

    private static FormatException newerFormat() {
        return new FormatException(
                FormatException.Code.UNSUPPORTED, "octa reads Iceberg's format only up to version " + NEWEST_FORMAT);
    }

    /** A copy's metadata still names the place where the table was written. */
    private static LoggedPath locate(TableFolder root, TableMetadata metadata, String location) {
        LoggedPath here = root.locate(location);
        LoggedPath moved = LoggedPath.under(metadata.location(), location);
        // Where one place lies inside the other, the inner one is meant.
        return here.inside() && (!moved.inside() || here.text().length() < moved.text().length()) ? here : moved;
    }

    /** Avro reads a file that was cut short as one with fewer records, which would hide live files. */
    private static void checkManifestsAreWhole(@Nullable Snapshot snapshot, IcebergFiles io) throws FormatException {
        if (snapshot == null) {
            return;
        }
        long files = 0;
        boolean counted = true;
        for (ManifestFile manifest : snapshot.allManifests(io)) {
            if (io.newInputFile(manifest.path()).getLength() < manifest.length()) {
                throw cutShort(io.locate().apply(manifest.path()).text());
            }
            counted &= manifest.addedFilesCount() != null && manifest.existingFilesCount() != null;
            files += counted ? manifest.addedFilesCount() + manifest.existingFilesCount() : 0;
        }
        Map<String, String> summary = snapshot.summary() == null ? Map.of() : snapshot.summary();
        long expected = Long.parseLong(summary.getOrDefault(SnapshotSummary.TOTAL_DATA_FILES_PROP, "0"))
                + Long.parseLong(summary.getOrDefault(SnapshotSummary.TOTAL_DELETE_FILES_PROP, "0"));
        if (counted && files < expected) {
            throw cutShort("the list of manifests");
        }
    }

    private static FormatException cutShort(String what) {
        return new FormatException(FormatException.Code.TRUNCATED, what + " holds less than the table says");
    }

    /** Only an identity partition gives the value of its column. */
    private static Map<String, Value> partition(FileScanTask task, Schema schema) {
        Map<String, Value> values = new LinkedHashMap<>();
        List<PartitionField> fields = task.spec().fields();
        for (int i = 0; i < fields.size(); i++) {
            NestedField column = schema.asStruct().field(fields.get(i).sourceId());
            if (column != null && fields.get(i).transform().isIdentity()) {
                values.put(column.name(), IcebergColumns.value(task.partition().get(i, Object.class), column.type()));
            }
        }
        return values;
    }
}
