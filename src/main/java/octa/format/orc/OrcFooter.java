package octa.format.orc;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import octa.format.FormatException;
import octa.format.support.BlockCodec;
import octa.format.support.FileWindow;
import octa.format.support.Limits;
import octa.format.support.Refusals;
import octa.format.support.Slice;
import octa.schema.Column;
import octa.schema.Schema;
import org.apache.orc.OrcProto;

/** An ORC file's footer, decompressed. */
record OrcFooter(Slice bytes, OrcProto.PostScript postScript) {
    private static final int DEFAULT_BLOCK_SIZE = 256 << 10;

    /** A chunk's header has 23 bits for its length. */
    private static final int MAX_BLOCK_SIZE = 1 << 23;

    /** The file's last byte is the length of the postscript before it, which says how to read the footer. */
    static OrcFooter read(FileWindow window, Slice tail) throws IOException {
        int length = tail.unsignedByte(tail.length() - 1);
        if (length >= tail.length()) {
            throw Refusals.corrupt("it declares a postscript that is longer than the file");
        }
        OrcProto.PostScript postScript;
        try {
            postScript = OrcProto.PostScript.parseFrom(
                    tail.part(tail.length() - 1 - length, length).buffer());
        } catch (InvalidProtocolBufferException e) {
            throw Refusals.corrupt("the postscript is malformed");
        }
        if (postScript.getUnknownFields().hasField(OrcProto.PostScript.COMPRESSION_FIELD_NUMBER)) {
            throw Refusals.unsupported("its kind of compression");
        }
        Slice stored = window.footer(postScript.getFooterLength(), length + 1);
        return new OrcFooter(
                new Chunks(codec(postScript.getCompression()), blockSize(postScript), window::reserve).join(stored),
                postScript);
    }

    private static int blockSize(OrcProto.PostScript postScript) {
        return postScript.hasCompressionBlockSize()
                ? Math.clamp(postScript.getCompressionBlockSize(), 1, MAX_BLOCK_SIZE)
                : DEFAULT_BLOCK_SIZE;
    }

    boolean isCompressed() {
        return postScript.getCompression() != OrcProto.CompressionKind.NONE;
    }

    /** For one stream of rows. */
    Chunks chunks(Chunks.Memory memory) {
        BlockCodec codec = switch (postScript.getCompression()) {
            case SNAPPY -> BlockCodec.NATIVE_SNAPPY;
            case ZSTD -> BlockCodec.NATIVE_ZSTD;
            default -> codec(postScript.getCompression());
        };
        return new Chunks(codec, blockSize(postScript), memory);
    }

    /** All of it, once it is known that its rows can be read and that its stripes hold them all. */
    OrcProto.Footer forRows() throws FormatException {
        OrcProto.Footer footer = parse(bytes);
        if (postScript.getVersionCount() > 0 && postScript.getVersion(0) != 0) {
            throw Refusals.unsupported("the rows of version " + postScript.getVersion(0) + " of the format");
        }
        // In their place the file holds masked values, which would pass for the real ones.
        if (footer.getEncryption().getVariantsCount() > 0) {
            throw new FormatException(FormatException.Code.ENCRYPTED, "encrypted: some of its columns need a key");
        }
        long rows = 0;
        for (OrcProto.StripeInformation stripe : footer.getStripesList()) {
            if (stripe.getNumberOfRows() < 0 || stripe.getNumberOfRows() > Integer.MAX_VALUE) {
                throw malformed();
            }
            rows += stripe.getNumberOfRows();
        }
        if (rows != footer.getNumberOfRows()) {
            throw Refusals.corrupt("it declares " + footer.getNumberOfRows() + " rows, but its stripes have " + rows);
        }
        return footer;
    }

    /** The part from the first type to the last, which the files of one table have in common. */
    Slice types() throws FormatException {
        int start = 0;
        int end = 0;
        int count = 0;
        try {
            CodedInputStream in = CodedInputStream.newInstance(bytes.buffer());
            for (int tag = in.readTag(); tag != 0 && in.skipField(tag); tag = in.readTag()) {
                if (WireFormat.getTagFieldNumber(tag) == OrcProto.Footer.TYPES_FIELD_NUMBER) {
                    count++;
                    end = in.getTotalBytesRead();
                } else if (count == 0) {
                    start = in.getTotalBytesRead();
                }
            }
        } catch (IOException e) {
            throw malformed();
        }
        if (count == 0) {
            throw Refusals.corrupt("the footer lacks its schema");
        }
        if (count > Limits.MAX_TYPES) {
            throw Limits.tooManyColumns();
        }
        return bytes.part(start, end - start);
    }

    Schema schema() throws FormatException {
        return TypeTree.schema(parse(types()).getTypesList());
    }

    Map<String, Boolean> hasNulls(Set<String> columns) throws FormatException {
        List<Column> all = schema().columns();
        OrcProto.Footer footer = parse(bytes);
        var answers = new HashMap<String, Boolean>();
        for (int i = 0; i < all.size(); i++) {
            int type = footer.getTypes(0).getSubtypes(i);
            if (type < footer.getStatisticsCount() && footer.getStatistics(type).hasHasNull()) {
                answers.put(all.get(i).name(), footer.getStatistics(type).getHasNull());
            }
        }
        answers.keySet().retainAll(columns);
        return answers;
    }

    private static OrcProto.Footer parse(Slice fields) throws FormatException {
        try {
            return OrcProto.Footer.parseFrom(fields.buffer());
        } catch (InvalidProtocolBufferException e) {
            throw malformed();
        }
    }

    private static BlockCodec codec(OrcProto.CompressionKind kind) {
        return switch (kind) {
            case NONE -> BlockCodec.NONE;
            case ZLIB -> BlockCodec.DEFLATE;
            case SNAPPY -> BlockCodec.SNAPPY;
            case LZO -> BlockCodec.LZO;
            case LZ4 -> BlockCodec.LZ4;
            case ZSTD -> BlockCodec.ZSTD;
            case BROTLI -> BlockCodec.BROTLI;
        };
    }

    private static FormatException malformed() {
        return Refusals.corrupt("the footer is malformed");
    }
}
