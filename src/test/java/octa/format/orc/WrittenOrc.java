package octa.format.orc;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Consumer;
import octa.format.Value;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;

/** ORC files with rows, from ORC's own writer. */
public final class WrittenOrc {
    private final TypeDescription schema;
    private final OrcFile.WriterOptions options;
    private int stripeRows = Integer.MAX_VALUE;

    /** {@code type} is as in {@code struct<id:int>}. */
    public WrittenOrc(String type) {
        this(TypeDescription.fromString(type));
    }

    public WrittenOrc(TypeDescription schema) {
        this.schema = schema;
        this.options = OrcFile.writerOptions(new Configuration(false))
                .setSchema(schema)
                .compress(CompressionKind.NONE)
                .useUTCTimestamp(true)
                .setProlepticGregorian(true)
                .rowIndexStride(0);
    }

    public WrittenOrc with(Consumer<OrcFile.WriterOptions> change) {
        change.accept(options);
        return this;
    }

    public WrittenOrc stripesOf(int rows) {
        stripeRows = rows;
        return this;
    }

    /** A union's value is a struct whose field is named by its tag. Days and seconds are stored as they are given. */
    public byte[] of(List<List<Value>> rows) throws IOException {
        var bytes = new ByteArrayOutputStream();
        options.physicalWriter(
                new PhysicalFsWriter(new FSDataOutputStream(bytes, null), options, new WriterEncryptionVariant[0]));
        try (Writer writer = new WriterImpl(null, new org.apache.hadoop.fs.Path("memory"), options)) {
            VectorizedRowBatch batch = schema.createRowBatch(1);
            for (int row = 0; row < rows.size(); row++) {
                batch.reset();
                batch.size = 1;
                for (int column = 0; column < batch.cols.length; column++) {
                    set(batch.cols[column], 0, rows.get(row).get(column));
                }
                writer.addRowBatch(batch);
                if ((row + 1) % stripeRows == 0) {
                    writer.writeIntermediateFooter();
                }
            }
        }
        return bytes.toByteArray();
    }

    private void set(org.apache.hadoop.hive.ql.exec.vector.ColumnVector vector, int at, Value value) {
        vector.ensureSize(at + 1, true);
        vector.isNull[at] = value instanceof Value.Null;
        vector.noNulls &= !vector.isNull[at];
        switch (value) {
            case Value.Null _ -> {}
            case Value.Bool(boolean truth) -> ((LongColumnVector) vector).vector[at] = truth ? 1 : 0;
            case Value.Int(long number) -> ((LongColumnVector) vector).vector[at] = number;
            case Value.Date(long day) -> {
                ((DateColumnVector) vector).setUsingProlepticCalendar(options.getProlepticGregorian()).vector[at] = day;
            }
            case Value.Real real -> ((DoubleColumnVector) vector).vector[at] = real.value();
            case Value.Text(byte[] utf8) -> ((BytesColumnVector) vector).setRef(at, utf8, 0, utf8.length);
            case Value.Bytes(byte[] raw) -> ((BytesColumnVector) vector).setRef(at, raw, 0, raw.length);
            case Value.Decimal(BigDecimal number) ->
                ((DecimalColumnVector) vector).vector[at].set(HiveDecimal.create(number));
            case Value.Timestamp(long second, int nano) -> {
                var times = ((TimestampColumnVector) vector).setUsingProlepticCalendar(options.getProlepticGregorian());
                times.time[at] = second * 1000 + nano / 1_000_000;
                times.nanos[at] = nano;
            }
            case Value.ListOf(List<Value> items) ->
                setAll((ListColumnVector) vector, at, ((ListColumnVector) vector).child, items, true);
            case Value.MapOf(List<Value> keys, List<Value> values) -> {
                var map = (MapColumnVector) vector;
                setAll(map, at, map.keys, keys, false);
                setAll(map, at, map.values, values, true);
            }
            case Value.Struct struct
            when vector instanceof UnionColumnVector union -> {
                union.tags[at] = Integer.parseInt(struct.names().getFirst().replace("_union_", ""));
                set(union.fields[union.tags[at]], at, struct.values().getFirst());
            }
            case Value.Struct struct -> {
                for (int field = 0; field < struct.values().size(); field++) {
                    set(
                            ((StructColumnVector) vector).fields[field],
                            at,
                            struct.values().get(field));
                }
            }
            default -> throw new IllegalArgumentException("ORC has no " + value);
        }
    }

    private void setAll(
            MultiValuedColumnVector parent,
            int at,
            org.apache.hadoop.hive.ql.exec.vector.ColumnVector child,
            List<Value> items,
            boolean isLast) {
        parent.offsets[at] = parent.childCount;
        parent.lengths[at] = items.size();
        for (int item = 0; item < items.size(); item++) {
            set(child, parent.childCount + item, items.get(item));
        }
        parent.childCount += isLast ? items.size() : 0;
    }
}
