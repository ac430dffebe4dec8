package octa.report.data;

import com.google.common.io.CountingOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import octa.data.model.DataResult;
import octa.data.model.ExampleRow;
import octa.data.model.TableVerdict;
import octa.report.Output;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.jspecify.annotations.Nullable;

/** Writes the rows that differ as a Parquet table, a row group at a time. Values are text, as their files have them. */
final class DifferenceTable {
    private static final long ROW_GROUP_BYTES = 16 << 20;

    private static final String TEXT_MAP =
            " (MAP) { repeated group key_value { required binary key (STRING); optional binary value (STRING); } }";

    private final MessageType schema = MessageTypeParser.parseMessageType("""
            message differences {
              required binary table (STRING);
              required binary kind (STRING);
              required binary side (STRING);
              required binary file (STRING);
              required int64 number;
              optional binary new_file (STRING);
              optional int64 new_number;
              required group values%s
              required group changes (LIST) {
                repeated group list {
                  required group element {
                    required binary column (STRING);
                    optional binary old (STRING);
                    optional binary new (STRING);
                  }
                }
              }
            }""".formatted(TEXT_MAP));

    void write(DataResult result, int most, Output out) {
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(file(out))
                .withConf(new PlainParquetConfiguration())
                .withType(schema)
                .withRowGroupSize(ROW_GROUP_BYTES)
                .withMinRowCountForPageSizeCheck(1)
                .withMaxRowCountForPageSizeCheck(100)
                .build()) {
            for (TableVerdict table : result.each()) {
                for (ExampleRow row : table.rows().examples(most)) {
                    writer.write(group(table.path(), row));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Group group(String table, ExampleRow row) {
        ExampleRow.Position counterpart = row.counterpart();
        Group group = new SimpleGroup(schema)
                .append("table", table)
                .append("kind", (counterpart == null ? DataPayload.Kind.ONLY_IN : DataPayload.Kind.CHANGED).id())
                .append("side", row.side().id())
                .append("file", row.position().file())
                .append("number", row.position().number());
        if (counterpart != null) {
            group.append("new_file", counterpart.file()).append("new_number", counterpart.number());
        }
        Group values = group.addGroup("values");
        row.values()
                .forEach((column, value) -> put(values.addGroup("key_value").append("key", column), "value", value));
        Group changes = group.addGroup("changes");
        for (ExampleRow.Edit edit : row.changes()) {
            Group change = changes.addGroup("list").addGroup("element").append("column", edit.column());
            put(change, "old", edit.older());
            put(change, "new", edit.newer());
        }
        return group;
    }

    private static void put(Group group, String field, @Nullable String value) {
        if (value != null) {
            group.add(field, value);
        }
    }

    private static OutputFile file(Output out) {
        var counted = new CountingOutputStream(out.stream());
        var stream = new DelegatingPositionOutputStream(counted) {
            @Override
            public long getPos() {
                return counted.getCount();
            }
        };
        return new OutputFile() {
            @Override
            public PositionOutputStream create(long blockSize) {
                return stream;
            }

            @Override
            public PositionOutputStream createOrOverwrite(long blockSize) {
                return stream;
            }

            @Override
            public boolean supportsBlockSize() {
                return false;
            }

            @Override
            public long defaultBlockSize() {
                return 0;
            }
        };
    }
}
