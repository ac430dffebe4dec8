package octa.table.other;

import jakarta.inject.Singleton;
import java.io.IOException;
import octa.table.log.TableFolder;
import octa.table.log.TableSource;
import octa.table.log.TableState;

/** A folder whose {@code .hoodie} holds Hudi's properties. */
@Singleton
public final class HudiSource implements TableSource {
    @Override
    public String format() {
        return "hudi";
    }

    @Override
    public String logFolder() {
        return ".hoodie";
    }

    @Override
    public boolean recognises(String fileName) {
        return fileName.startsWith("hoodie.properties");
    }

    @Override
    public TableState read(TableFolder root) throws IOException {
        throw TableSource.unsupported("Hudi");
    }
}
