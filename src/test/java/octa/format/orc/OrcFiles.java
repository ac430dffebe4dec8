package octa.format.orc;

import static octa.format.support.Bytes.ascii;
import static octa.format.support.Bytes.int32;
import static octa.format.support.Bytes.join;

import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lzo.LzoCompressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.CompressionKind;
import org.apache.orc.OrcUtils;
import org.apache.orc.TypeDescription;

/** ORC files without rows. ORC's own library makes the messages; its writer, which frames them, needs Hadoop. */
public final class OrcFiles {
    static final byte[] MAGIC = ascii("ORC");
    static final int BLOCK_SIZE = 256 << 10;

    private OrcFiles() {}

    public static byte[] of(List<Column> columns, CompressionKind compression) throws IOException {
        return of(footer(columns), compression, BLOCK_SIZE);
    }

    static byte[] of(byte[] footer, CompressionKind compression, int blockSize) throws IOException {
        byte[] stored = compression == CompressionKind.NONE ? footer : chunks(footer, compression, blockSize);
        return join(MAGIC, stored, ending(postScript(stored.length, compression, blockSize)));
    }

    static byte[] footer(List<Column> columns) {
        return footer(type(new DataType.Struct(columns)));
    }

    static byte[] footer(TypeDescription root) {
        return OrcProto.Footer.newBuilder()
                .setHeaderLength(3)
                .addAllTypes(OrcUtils.getOrcTypes(root))
                .setNumberOfRows(0)
                .build()
                .toByteArray();
    }

    static OrcProto.PostScript.Builder postScript(long footerLength, CompressionKind compression, long blockSize) {
        return OrcProto.PostScript.newBuilder()
                .setFooterLength(footerLength)
                .setCompression(compression)
                .setCompressionBlockSize(blockSize)
                .setMagic("ORC");
    }

    static byte[] ending(OrcProto.PostScript.Builder postScript) {
        byte[] bytes = postScript.build().toByteArray();
        return join(bytes, new byte[] {(byte) bytes.length});
    }

    static byte[] chunks(byte[] plain, CompressionKind compression, int blockSize) throws IOException {
        var out = new ByteArrayOutputStream();
        for (int from = 0; from < plain.length; from += blockSize) {
            byte[] chunk =
                    compress(Arrays.copyOfRange(plain, from, Math.min(plain.length, from + blockSize)), compression);
            out.write(int32(chunk.length << 1), 0, 3);
            out.write(chunk);
        }
        return out.toByteArray();
    }

    private static byte[] compress(byte[] block, CompressionKind compression) throws IOException {
        return switch (compression) {
            case NONE -> block;
            case ZLIB -> deflate(block);
            case SNAPPY -> compress(block, new SnappyCompressor());
            case LZO -> compress(block, new LzoCompressor());
            case LZ4 -> compress(block, new Lz4Compressor());
            case ZSTD -> compress(block, new ZstdCompressor());
            // A 64 KiB window, one meta-block stored as it is, and an empty last one. Java has no Brotli encoder.
            case BROTLI -> join(Arrays.copyOf(int32((block.length - 1) << 4 | 1 << 20), 3), block, new byte[] {3});
        };
    }

    private static byte[] compress(byte[] block, Compressor codec) {
        byte[] out = new byte[codec.maxCompressedLength(block.length)];
        return Arrays.copyOf(out, codec.compress(block, 0, block.length, out, 0, out.length));
    }

    private static byte[] deflate(byte[] block) throws IOException {
        var out = new ByteArrayOutputStream();
        try (var deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
                var stream = new DeflaterOutputStream(out, deflater)) {
            stream.write(block);
        }
        return out.toByteArray();
    }

    private static TypeDescription type(DataType type) {
        return switch (type) {
            case Simple.BOOLEAN -> TypeDescription.createBoolean();
            case Simple.INT8 -> TypeDescription.createByte();
            case Simple.INT16 -> TypeDescription.createShort();
            case Simple.INT32 -> TypeDescription.createInt();
            case Simple.INT64 -> TypeDescription.createLong();
            case Simple.FLOAT32 -> TypeDescription.createFloat();
            case Simple.FLOAT64 -> TypeDescription.createDouble();
            case Simple.UTF8 -> TypeDescription.createString();
            case Simple.BINARY -> TypeDescription.createBinary();
            case Simple.DATE32 -> TypeDescription.createDate();
            case DataType.Timestamp time ->
                time.zone() == null ? TypeDescription.createTimestamp() : TypeDescription.createTimestampInstant();
            case DataType.Decimal decimal ->
                TypeDescription.createDecimal().withScale(decimal.scale()).withPrecision(decimal.precision());
            case DataType.ListOf list -> TypeDescription.createList(type(list.element()));
            case DataType.MapOf map -> TypeDescription.createMap(type(map.key()), type(map.value()));
            case DataType.Struct struct -> {
                TypeDescription fields = TypeDescription.createStruct();
                struct.fields().forEach(field -> fields.addField(field.name(), type(field.type())));
                yield fields;
            }
            case DataType.Union union -> {
                TypeDescription members = TypeDescription.createUnion();
                union.members().forEach(member -> members.addUnionChild(type(member.type())));
                yield members;
            }
            default -> throw new IllegalArgumentException("ORC has no " + type);
        };
    }
}
