package octa.table.iceberg;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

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
import octa.storage.io.RangeFile;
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

/** Plans a scan of the chosen snapshot of a table. */
final class IcebergScan {
    private static final int MANIFESTS_AT_ONCE = 8;
    private static final int AVRO_MARKER_BYTES = 16;
    private static final int NEWEST_FORMAT = 3;

    private IcebergScan() {}

    static TableState read(TableFolder root, MetadataFile current) throws IOException {
        TableMetadata metadata = parse(root, current);
        var io = new IcebergFiles(root, location -> locate(root, metadata, location));
        var table = new BaseTable(new StaticTableOperations(metadata, io), "table", _ -> {});
        var version = IcebergVersion.of(table, root.choice());
        Snapshot snapshot = version.snapshot();
        var columns = new IcebergColumns(metadata, version.schema());
        var layout = columns.layout();
        var deletes = new IcebergDeletes(io, columns, layout);
        checkManifestsAreWhole(snapshot, io);
        // Files of one partition share one map.
        Map<Map<String, Value>, Map<String, Value>> partitions = new HashMap<>();
        List<LiveFile> live = new ArrayList<>();
        ExecutorService pool = Executors.newFixedThreadPool(
                MANIFESTS_AT_ONCE, Thread.ofVirtual().name("octa-manifests").factory());
        try (CloseableIterable<FileScanTask> tasks =
                version.select().apply(table.newScan()).planWith(pool).planFiles()) {
            for (FileScanTask task : tasks) {
                root.run().checkCancelled();
                Map<String, Value> partition = partitions.computeIfAbsent(partition(task, version.schema()), p -> p);
                live.add(new LiveFile(
                        io.locate().apply(task.file().location()),
                        extension(task.file()),
                        task.file().fileSizeInBytes(),
                        task.file().recordCount(),
                        partition,
                        task.deletes().isEmpty() ? null : deletes.of(task, partition)));
            }
        } finally {
            pool.shutdownNow();
        }
        return new TableState(
                current.version(), snapshot == null ? null : Long.toString(snapshot.snapshotId()), layout, live);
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
        return here.inside()
                        && (!moved.inside()
                                || here.text().length() < moved.text().length())
                ? here
                : moved;
    }

    /** Avro reads a file that was cut short as one with fewer records, which would hide live files. */
    private static void checkManifestsAreWhole(@Nullable Snapshot snapshot, IcebergFiles io) throws IOException {
        if (snapshot == null) {
            return;
        }
        List<ManifestFile> manifests = snapshot.allManifests(io);
        for (ManifestFile manifest : manifests) {
            if (io.newInputFile(manifest.path()).getLength() < manifest.length()) {
                throw cutShort(io.locate().apply(manifest.path()));
            }
        }
        Map<String, String> summary = snapshot.summary() == null ? Map.of() : snapshot.summary();
        boolean empty = manifests.isEmpty()
                && summary.getOrDefault(SnapshotSummary.TOTAL_DATA_FILES_PROP, "0")
                        .equals("0");
        if (!empty && snapshot.manifestListLocation() != null) {
            LoggedPath list = io.locate().apply(snapshot.manifestListLocation());
            if (!endsWithBlock(io.root().open(list))) {
                throw cutShort(list);
            }
        }
    }

    /** Nothing records the length of a manifest list, but each Avro block ends with the marker that ends the header. */
    private static boolean endsWithBlock(RangeFile avro) throws IOException {
        String bytes = new String(avro.read(0, Math.toIntExact(avro.size())), ISO_8859_1);
        int last = bytes.length() - AVRO_MARKER_BYTES;
        return bytes.indexOf(bytes.substring(last)) < last;
    }

    private static FormatException cutShort(LoggedPath file) {
        return new FormatException(FormatException.Code.TRUNCATED, file.text() + " is cut short");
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
