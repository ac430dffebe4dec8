package octa.table.iceberg;

import jakarta.inject.Singleton;
import java.io.IOException;
import octa.table.log.TableFolder;
import octa.table.log.TableSource;
import octa.table.log.TableState;

/** A folder whose {@code metadata} holds Iceberg's files. */
@Singleton
public final class IcebergSource implements TableSource {
    @Override
    public String format() {
        return "iceberg";
    }

    @Override
    public String logFolder() {
        return MetadataFile.FOLDER;
    }

    @Override
    public boolean recognises(String fileName) {
        return MetadataFile.showsTable(fileName);
    }

    @Override
    public boolean hasVersions() {
        return true;
    }

    @Override
    public boolean standsForTable(String fileName) {
        return fileName.endsWith(".metadata.json") || fileName.endsWith(".metadata.json.gz");
    }

    @Override
    public TableState read(TableFolder root) throws IOException {
        String named = root.choice().logFile();
        return IcebergScan.read(root, named == null ? MetadataFile.current(root) : MetadataFile.named(named, root));
    }
}
