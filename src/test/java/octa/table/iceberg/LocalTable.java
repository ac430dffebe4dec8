package octa.table.iceberg;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import octa.table.DataFile;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.Files;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.io.OutputFile;

/** Lets Iceberg's own library write a table into a folder, with no catalog and no Hadoop. */
final class LocalTable implements TableOperations {
    private final Path root;
    private TableMetadata current;
    private int version;

    private LocalTable(Path root) {
        this.root = root;
    }

    static Table create(Path root, Schema schema, PartitionSpec spec, int format) {
        var operations = new LocalTable(root);
        operations.commit(
                null,
                TableMetadata.newTableMetadata(schema, spec, root.toString(), Map.of("format-version", "" + format)));
        return new BaseTable(operations, "test");
    }

    /** Writes {@code data/NAME.parquet} and commits it. */
    static Path append(Table table, String name, String fields, List<?>... rows) throws IOException {
        Path file = DataFile.write(
                Path.of(table.location(), "data", name + ".parquet").normalize(), fields, rows);
        table.newAppend().appendFile(data(table, file, rows.length).build()).commit();
        return file;
    }

    static DataFiles.Builder data(Table table, Path file, int rows) {
        return DataFiles.builder(table.spec())
                .withPath(file.toString())
                .withFileSizeInBytes(Files.localInput(file.toFile()).getLength())
                .withRecordCount(rows);
    }

    /** Writes {@code data/deletes.parquet} and commits it. */
    static void delete(Table table, FileMetadata.Builder kind, String fields, List<?>... rows) throws IOException {
        Path file = DataFile.write(Path.of(table.location(), "data/deletes.parquet"), fields, rows);
        table.newRowDelta()
                .addDeletes(kind.withPath(file.toString())
                        .withFormat(FileFormat.PARQUET)
                        .withFileSizeInBytes(Files.localInput(file.toFile()).getLength())
                        .withRecordCount(rows.length)
                        .build())
                .commit();
    }

    @Override
    public TableMetadata current() {
        return current;
    }

    @Override
    public TableMetadata refresh() {
        return current;
    }

    @Override
    public void commit(TableMetadata base, TableMetadata next) {
        version++;
        String file = metadataFileLocation("v" + version + ".metadata.json");
        TableMetadataParser.write(next, Files.localOutput(file));
        current = TableMetadataParser.read(io(), file);
    }

    @Override
    public FileIO io() {
        return new Disk();
    }

    @Override
    public String metadataFileLocation(String name) {
        return root + "/metadata/" + name;
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(root.toString(), Map.of());
    }

    private record Disk() implements FileIO {
        @Override
        public InputFile newInputFile(String path) {
            return Files.localInput(path);
        }

        @Override
        public OutputFile newOutputFile(String path) {
            return Files.localOutput(path);
        }

        @Override
        public void deleteFile(String path) {
            Path.of(path).toFile().delete();
        }
    }
}
