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
    public TableState read(TableFolder root) throws IOException {
        return IcebergScan.read(root, MetadataFile.current(root));
    }
}
