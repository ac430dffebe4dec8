package octa.format.arrow;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import octa.format.FormatException;
import octa.format.support.BlockCodec;
import octa.format.support.Refusals;
import octa.format.support.Slice;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;

/** Hands out the nodes and buffers of one record batch, which lie in the order of its fields, depth first. */
final class BatchBuffers {
    /** In place of a buffer's plain length, where compressing it did not pay. */
    private static final long NOT_COMPRESSED = -1;

    private final Message message;
    private final RecordBatch batch;
    private final Slice body;
    private final ByteOrder order;
    private int nodes;
    private int buffers;
    private int views;

    BatchBuffers(Message message, RecordBatch batch, Slice body, ByteOrder order) {
        this.message = message;
        this.batch = batch;
        this.body = body;
        this.order = order;
    }

    FieldNode nextNode() {
        return batch.nodes(Objects.checkIndex(nodes++, batch.nodesLength()));
    }

    /** How many buffers of bytes the next array of views has. */
    long nextViewBufferCount() {
        return batch.variadicBufferCounts(Objects.checkIndex(views++, batch.variadicBufferCountsLength()));
    }

    boolean unionsHaveValidity() {
        return message.version() < MetadataVersion.V5;
    }

    ByteBuffer next() throws FormatException {
        Buffer place = batch.buffers(Objects.checkIndex(buffers++, batch.buffersLength()));
        Slice stored = place.length() == 0
                ? Slice.EMPTY
                : body.part(Math.toIntExact(place.offset()), Math.toIntExact(place.length()));
        BlockCodec codec = codec();
        if (codec != BlockCodec.NONE && stored.length() > 0) {
            long length = stored.buffer().getLong();
            Slice rest = stored.part(Long.BYTES, stored.length() - Long.BYTES);
            stored = length == NOT_COMPRESSED ? rest : codec.decompress(rest, length);
        }
        return stored.buffer().order(order);
    }

    private BlockCodec codec() throws FormatException {
        if (batch.compression() != null) {
            return switch (batch.compression().codec()) {
                case CompressionType.LZ4_FRAME -> BlockCodec.LZ4_FRAME;
                case CompressionType.ZSTD -> BlockCodec.NATIVE_ZSTD;
                default -> throw Refusals.unsupported("its kind of compression");
            };
        }
        for (int i = 0; i < message.customMetadataLength(); i++) {
            if ("ARROW:experimental_compression"
                    .equals(message.customMetadata(i).key())) {
                throw Refusals.unsupported("the compression of Arrow 0.17");
            }
        }
        return BlockCodec.NONE;
    }
}
