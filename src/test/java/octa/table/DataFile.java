package octa.table;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes the small Parquet files of a test's table. */
public final class DataFile {
    private DataFile() {}

    /** {@code fields} is in Parquet's schema language. A row is a list of its fields' values, and so is a group. */
    public static Path write(Path file, String fields, List<?>... rows) throws IOException {
        return write(file, fields, Map.of(), rows);
    }

    public static Path write(Path file, String fields, Map<String, String> metadata, List<?>... rows)
            throws IOException {
        Files.createDirectories(file.getParent());
        MessageType schema = MessageTypeParser.parseMessageType("message m { " + fields + " }");
        try (var writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new PlainParquetConfiguration())
                .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                .withType(schema)
                .withExtraMetaData(metadata)
                .build()) {
            for (List<?> row : rows) {
                writer.write(fill(new SimpleGroup(schema), row));
            }
        }
        return file;
    }

    private static Group fill(Group group, List<?> values) {
        for (int i = 0; i < values.size(); i++) {
            switch (values.get(i)) {
                case null -> {}
                case Integer number -> group.add(i, (int) number);
                case Long number -> group.add(i, (long) number);
                case Float number -> group.add(i, (float) number);
                case Double number -> group.add(i, (double) number);
                case Boolean truth -> group.add(i, (boolean) truth);
                case NanoTime time -> group.add(i, time);
                case List<?> fields -> fill(group.addGroup(i), fields);
                case Object text -> group.add(i, text.toString());
            }
        }
        return group;
    }
}
