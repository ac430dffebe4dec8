package octa.table.other;

import jakarta.inject.Singleton;
import java.io.IOException;
import octa.table.log.TableFolder;
import octa.table.log.TableSource;
import octa.table.log.TableState;

/** A folder whose {@code schema} holds Paimon's schema files. */
@Singleton
public final class PaimonSource implements TableSource {
    @Override
    public String format() {
        return "paimon";
    }

    @Override
    public String logFolder() {
        return "schema";
    }

    @Override
    public boolean recognises(String fileName) {
        return fileName.matches("schema-[0-9]+");
    }

    @Override
    public TableState read(TableFolder root) throws IOException {
        throw TableSource.unsupported("Paimon");
    }
}
