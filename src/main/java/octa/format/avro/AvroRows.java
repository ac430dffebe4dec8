package octa.format.avro;

import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import octa.compression.Compression;
import octa.format.FormatException;
import octa.format.Value;
import octa.format.support.BlockCodec;
import octa.format.support.ReadAhead;
import octa.format.support.Refusals;
import octa.format.support.RowEmitter;
import octa.format.support.Slice;
import octa.storage.io.RangeFile;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/**
 * Reads the blocks of a container file, and decompresses each as a stream. {@code DataFileStream} would take a file that
 * is cut in a block for a whole one, and holds a block at whatever size it unpacks to.
 */
final class AvroRows {

    /** Snappy's longest copy takes three bytes and gives 64. */
    private static final int MAX_SNAPPY_RATIO = 22;

    private AvroRows() {}

    static void read(RangeFile file, AvroHeader header, RowEmitter rows) throws IOException {
        Schema schema = AvroSchemas.parse(header.schema());
        var values = new AvroValues(schema);
        boolean records = AvroTypes.withoutNull(schema).getType() == Schema.Type.RECORD;
        var in = new ReadAhead(file, header.length());
        BinaryDecoder framing = DecoderFactory.get().directBinaryDecoder(in, null);
        BinaryDecoder block = null;
        while (!in.isAtEnd()) {
            long count = framing.readLong();
            Slice stored = in.take(framing.readLong());
            if (count < 0 || !in.take(DataFileConstants.SYNC_SIZE).equals(header.sync())) {
                throw Refusals.corrupt("a block of rows does not end with the file's sync marker");
            }
            values.expectRows(count);
            try (var inflater = new Inflater(true);
                    InputStream plain = plain(stored, header.codec(), inflater)) {
                block = DecoderFactory.get().binaryDecoder(plain, block);
                for (long row = 0; row < count; row++) {
                    Value value = values.readRow(block);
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
    }

    private static InputStream plain(Slice stored, String codec, Inflater inflater) throws IOException {
        return switch (codec) {
            case DataFileConstants.NULL_CODEC -> stored.stream();
            case DataFileConstants.SNAPPY_CODEC -> snappy(stored).stream();
            case DataFileConstants.DEFLATE_CODEC -> new InflaterInputStream(stored.stream(), inflater);
            case DataFileConstants.BZIP2_CODEC -> Compression.BZIP2.decode(stored.stream());
            case DataFileConstants.XZ_CODEC -> Compression.XZ.decode(stored.stream());
            case DataFileConstants.ZSTANDARD_CODEC -> Compression.ZSTD.decode(stored.stream());
            default -> throw Refusals.unsupported("the codec " + Refusals.quoted(codec));
        };
    }

    /** The plain bytes' checksum follows the block. */
    private static Slice snappy(Slice stored) throws FormatException {
        Slice block = stored.part(0, stored.length() - Integer.BYTES);
        int length = SnappyDecompressor.getUncompressedLength(block.toArray(), 0);
        if (length > (long) MAX_SNAPPY_RATIO * block.length()) {
            throw Refusals.corrupt("a block of rows declares more bytes than it can hold");
        }
        Slice plain = BlockCodec.SNAPPY.decompress(block, length);
        var crc = new CRC32();
        crc.update(plain.buffer());
        if ((int) crc.getValue() != Integer.reverseBytes(stored.int32(block.length()))) {
            throw Refusals.corrupt("a block of rows fails its checksum");
        }
        return plain;
    }
}
