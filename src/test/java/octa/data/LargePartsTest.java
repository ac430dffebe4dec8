package octa.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.IntUnaryOperator;
import octa.data.model.ExampleRow;
import octa.data.model.SkippedPart;
import octa.data.model.TableVerdict;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A large Parquet file is divided between threads by its row groups. */
class LargePartsTest {
    private static final MessageType SCHEMA =
            MessageTypeParser.parseMessageType("message m { required int64 id; optional binary text (STRING); }");
    private static final int ROWS = 1800;

    @TempDir
    private Path folder;

    @Test
    void eachRowCountsOnceAndKeepsItsNumber() throws IOException {
        Path older = write("old.parquet", row -> row, -1);
        Path newer = write("new.parquet", row -> ROWS - 1 - row, 250);
        TableVerdict verdict = Comparisons.of(older, newer).key("id").run().whole();
        assertThat(verdict.rowCounts().list()).containsOnly((long) ROWS);
        assertThat(verdict.rows().count()).isOne();
        ExampleRow changed = verdict.rows().examples(100).getFirst();
        assertThat(List.of(changed.position().number(), changed.counterpart().number()))
                .containsExactly(251L, ROWS - 250L);
    }

    @Test
    void damageInOneRowGroupLeavesTheWholePartOut() throws IOException {
        Path older = write("old.parquet", row -> row, -1);
        Path newer = write("new.parquet", row -> ROWS - 1 - row, -1);
        try (var file = FileChannel.open(newer, StandardOpenOption.WRITE)) {
            file.write(ByteBuffer.allocate(8), 100_000);
        }
        TableVerdict verdict = Comparisons.of(older, newer).run().whole();
        assertThat(verdict.skipped())
                .singleElement()
                .extracting(SkippedPart::code)
                .isEqualTo("corrupt");
        assertThat(verdict.rowCounts().list()).containsExactly((long) ROWS, 0L);
    }

    private Path write(String name, IntUnaryOperator order, int changedId) throws IOException {
        Path file = folder.resolve(name);
        try (var writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new PlainParquetConfiguration())
                .withType(SCHEMA)
                .withRowGroupRowCountLimit(200)
                .build()) {
            for (int row = 0; row < ROWS; row++) {
                long id = order.applyAsInt(row);
                writer.write(new SimpleGroup(SCHEMA)
                        .append("id", id)
                        .append("text", id + (id == changedId ? "y" : "x").repeat(10_000)));
            }
        }
        return file;
    }
}
