package octa.table.other;

import jakarta.inject.Singleton;
import java.io.IOException;
import octa.table.log.TableFolder;
import octa.table.log.TableSource;
import octa.table.log.TableState;

/** The output of a Spark stream, whose {@code _spark_metadata} lists the files of each batch that finished. */
@Singleton
public final class SparkSource implements TableSource {
    @Override
    public String format() {
        return "spark";
    }

    @Override
    public String logFolder() {
        return SparkLog.FOLDER;
    }

    @Override
    public boolean recognises(String fileName) {
        return SparkLog.BATCH.matcher(fileName).matches();
    }

    @Override
    public TableState read(TableFolder root) throws IOException {
        return new SparkLog(root).read();
    }
}
