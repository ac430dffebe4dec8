package octa.format.avro;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import octa.format.FormatException;
import octa.format.Value;
import octa.format.support.BlockCodec;
import octa.format.support.ReadAhead;
import octa.format.support.Refusals;
import octa.format.support.RowEmitter;
import octa.format.support.Slice;
import octa.format.support.StoredValues;
import octa.schema.DataType;
import octa.storage.io.RangeFile;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;

/** Reads the blocks of a container file. {@code DataFileStream} would take a file that is cut in a block for a whole one. */
final class AvroRows {
    @FunctionalInterface
    private interface Datum {
        Value read(BinaryDecoder in) throws IOException;
    }

    private AvroRows() {}

    static void read(RangeFile file, AvroHeader header, RowEmitter rows) throws IOException {
        Schema schema = AvroSchemas.parse(header.schema());
        Datum datum = datum(schema);
        boolean records = AvroTypes.withoutNull(schema).getType() == Schema.Type.RECORD;
        var in = new ReadAhead(file, header.length());
        BinaryDecoder framing = DecoderFactory.get().directBinaryDecoder(in, null);
        while (!in.isAtEnd()) {
            long count = framing.readLong();
            Slice stored = in.take(framing.readLong());
            if (count < 0 || !in.take(DataFileConstants.SYNC_SIZE).equals(header.sync())) {
                throw Refusals.corrupt("a block of rows does not end with the file's sync marker");
            }
            BinaryDecoder block = DecoderFactory.get().binaryDecoder(plain(stored, header.codec()), null);
            for (long row = 0; row < count; row++) {
                Value value = datum.read(block);
                if (records && value instanceof Value.Null) {
                    throw Refusals.unsupported("a row that is null as a whole");
                }
                rows.emit(records ? ((Value.Struct) value).values().toArray(Value[]::new) : new Value[] {value});
            }
            if (!block.isEnd()) {
                throw Refusals.corrupt("a block holds more than the rows that it declares");
            }
        }
    }

    private static byte[] plain(Slice stored, String codec) throws IOException {
        return switch (codec) {
            case DataFileConstants.NULL_CODEC -> stored.toArray();
            case DataFileConstants.SNAPPY_CODEC -> snappy(stored);
            case DataFileConstants.DEFLATE_CODEC -> {
                try (var inflater = new Inflater(true)) {
                    yield all(new InflaterInputStream(stored.stream(), inflater));
                }
            }
            case DataFileConstants.BZIP2_CODEC -> all(new BZip2CompressorInputStream(stored.stream()));
            case DataFileConstants.XZ_CODEC -> all(new XZCompressorInputStream(stored.stream()));
            case DataFileConstants.ZSTANDARD_CODEC -> all(new ZstdInputStreamNoFinalizer(stored.stream()));
            default -> throw Refusals.unsupported("the codec " + Refusals.quoted(codec));
        };
    }

    private static byte[] all(InputStream in) throws IOException {
        try (in) {
            return in.readAllBytes();
        }
    }

    /** The plain bytes' checksum follows the block. */
    private static byte[] snappy(Slice stored) throws FormatException {
        Slice block = stored.part(0, stored.length() - Integer.BYTES);
        Slice plain = BlockCodec.SNAPPY.decompress(block, SnappyDecompressor.getUncompressedLength(block.toArray(), 0));
        var crc = new CRC32();
        crc.update(plain.buffer());
        if ((int) crc.getValue() != Integer.reverseBytes(stored.int32(block.length()))) {
            throw Refusals.corrupt("a block of rows fails its checksum");
        }
        return plain.toArray();
    }

    private static Datum datum(Schema schema) {
        DataType scalar = AvroTypes.scalar(schema);
        return switch (schema.getType()) {
            case NULL -> _ -> Value.NULL;
            case BOOLEAN -> in -> new Value.Bool(in.readBoolean());
            case INT, LONG -> in -> StoredValues.of(in.readLong(), scalar);
            case FLOAT -> in -> new Value.Real(in.readFloat(), Float.SIZE);
            case DOUBLE -> in -> new Value.Real(in.readDouble(), Double.SIZE);
            case STRING, BYTES -> in -> StoredValues.of(bytes(in, in.readLong()), scalar);
            case FIXED -> in -> StoredValues.of(bytes(in, schema.getFixedSize()), scalar);
            case ENUM -> in -> new Value.Text(schema.getEnumSymbols().get(in.readEnum()));
            case UNION -> {
                List<Datum> branches =
                        schema.getTypes().stream().map(AvroRows::datum).toList();
                yield in -> branches.get(in.readIndex()).read(in);
            }
            case RECORD -> record(schema.getFields());
            case ARRAY -> array(datum(schema.getElementType()));
            case MAP -> map(datum(schema.getValueType()));
        };
    }

    private static Datum record(List<Schema.Field> declared) {
        List<String> names = declared.stream().map(Schema.Field::name).toList();
        List<Datum> fields =
                declared.stream().map(field -> datum(field.schema())).toList();
        return in -> {
            var values = new ArrayList<Value>(fields.size());
            for (Datum field : fields) {
                values.add(field.read(in));
            }
            return new Value.Struct(names, values);
        };
    }

    private static Datum array(Datum item) {
        return in -> {
            var items = new ArrayList<Value>();
            for (long count = in.readArrayStart(); count != 0; count = in.arrayNext()) {
                for (long i = 0; i < count; i++) {
                    items.add(item.read(in));
                }
            }
            return new Value.ListOf(items);
        };
    }

    private static Datum map(Datum value) {
        return in -> {
            var keys = new ArrayList<Value>();
            var values = new ArrayList<Value>();
            for (long count = in.readMapStart(); count != 0; count = in.mapNext()) {
                for (long i = 0; i < count; i++) {
                    keys.add(new Value.Text(bytes(in, in.readLong())));
                    values.add(value.read(in));
                }
            }
            return new Value.MapOf(keys, values);
        };
    }

    private static byte[] bytes(BinaryDecoder in, long length) throws IOException {
        if (length < 0 || length > in.inputStream().available()) {
            throw new EOFException();
        }
        byte[] bytes = new byte[(int) length];
        in.readFixed(bytes);
        return bytes;
    }
}
