package octa.table.delta;

import io.delta.kernel.Snapshot;
import io.delta.kernel.Table;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.InvalidTableException;
import io.delta.kernel.exceptions.UnsupportedProtocolVersionException;
import io.delta.kernel.exceptions.UnsupportedTableFeatureException;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.ScanImpl;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import io.delta.kernel.internal.deletionvectors.RoaringBitmapArray;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import octa.format.FormatException;
import octa.format.Value;
import octa.schema.Schema;
import octa.table.log.LiveFile;
import octa.table.log.LoggedPath;
import octa.table.log.RowDeletes;
import octa.table.log.TableFolder;
import octa.table.log.TableState;
import org.jspecify.annotations.Nullable;

/** Replays a Delta log to the chosen version. */
final class DeltaLog {
    /** With these, the latest commits may be known only to a catalog. */
    private static final Set<String> CATALOG_FEATURES =
            Set.of("catalogManaged", "catalogOwned-preview", "coordinatedCommits-preview", "managedCommit");

    private final TableFolder root;
    private final DeltaFiles files;
    private final Engine engine;

    DeltaLog(TableFolder root) {
        this.root = root;
        this.files = new DeltaFiles(root);
        this.engine = DefaultEngine.create(files);
    }

    TableState read() throws IOException {
        Snapshot snapshot = snapshot();
        // Only a comparison of two versions needs the counts of rows, and their statistics can be most of a log.
        boolean withCounts = !root.choice().isCurrent();
        var columns = new DeltaColumns(snapshot);
        // Files of one partition share one map.
        Map<Map<String, String>, Map<String, Value>> partitions = new HashMap<>();
        List<LiveFile> live = new ArrayList<>();
        try (CloseableIterator<FilteredColumnarBatch> batches =
                ((ScanImpl) snapshot.getScanBuilder().build()).getScanFiles(engine, withCounts)) {
            while (batches.hasNext()) {
                root.run().checkCancelled();
                for (Row add : batches.next().getRows().toInMemoryList()) {
                    var file = new AddFile(add.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL));
                    live.add(new LiveFile(
                            path(file.getPath()),
                            "parquet",
                            file.getSize(),
                            withCounts ? file.getNumRecords().orElse(null) : null,
                            partitions.computeIfAbsent(
                                    InternalScanFileUtils.getPartitionValues(add), columns::partition),
                            deletes(InternalScanFileUtils.getDeletionVectorDescriptorFromRow(add))));
                }
            }
        }
        return new TableState(snapshot.getVersion(), null, columns.layout(), live);
    }

    private Snapshot snapshot() throws IOException {
        var versions = new DeltaVersions(root, files);
        boolean latest = root.choice().isCurrent();
        long version = latest ? versions.latest() : versions.chosen();
        // Kernel reads the commits one at a time, once for the columns and again for the files.
        root.fetchAhead(versions.commitsOf(version));
        Snapshot snapshot;
        try {
            Table table = Table.forPath(engine, DeltaFiles.ROOT);
            snapshot = latest ? table.getLatestSnapshot(engine) : table.getSnapshotAsOfVersion(engine, version);
        } catch (UnsupportedTableFeatureException e) {
            throw unsupported("the Delta feature " + String.join(", ", e.getUnsupportedFeatures()));
        } catch (InvalidTableException e) {
            String why = String.valueOf(e.getMessage()).replace(" found at " + DeltaFiles.ROOT, "");
            throw new FormatException(FormatException.Code.CORRUPT, why, e);
        } catch (UnsupportedProtocolVersionException e) {
            throw unsupported("version " + e.getVersion() + " of Delta's protocol");
        }
        for (String feature : snapshot.getProtocol().getReaderAndWriterFeatures()) {
            if (CATALOG_FEATURES.contains(feature)) {
                throw unsupported("a catalog (the Delta feature " + feature + ")");
            }
        }
        return snapshot;
    }

    /** The log holds URIs, so a space is {@code %20}. */
    private LoggedPath path(String logged) {
        URI uri = URI.create(logged);
        if (uri.isAbsolute()) {
            return root.locate(uri.getScheme() + ":" + uri.getSchemeSpecificPart());
        }
        // getPath would drop what follows an unescaped question mark.
        String path = uri.getSchemeSpecificPart();
        return path.startsWith("/") ? root.locate(path) : LoggedPath.relative(path);
    }

    private @Nullable RowDeletes deletes(@Nullable DeletionVectorDescriptor vector) {
        if (vector == null) {
            return null;
        }
        return new RowDeletes() {
            @Override
            public List<LoggedPath> files() {
                return vector.isInline() ? List.of() : List.of(files.locate(vector.getAbsolutePath(DeltaFiles.ROOT)));
            }

            @Override
            public Set<String> identity() {
                return Set.of(vector.getUniqueId());
            }

            @Override
            public boolean areByPosition() {
                return true;
            }

            @Override
            public Deleted load(Schema stored) {
                RoaringBitmapArray positions =
                        DeletionVectorUtils.loadNewDvAndBitmap(engine, DeltaFiles.ROOT, vector)._2;
                return (position, _) -> positions.contains(position);
            }
        };
    }

    private static FormatException unsupported(String what) {
        return new FormatException(
                FormatException.Code.UNSUPPORTED, "the table needs " + what + ", which octa does not read");
    }
}
