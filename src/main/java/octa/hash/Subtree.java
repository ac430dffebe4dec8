package octa.hash;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;

/** A node of the BLAKE3 tree, before its last compression, which differs for the root and for any other node. */
public final class Subtree {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private final int[] cv;
    private final int[] block;
    private final long counter;
    private final int length;
    private final int flags;

    private Subtree(int[] cv, int[] block, long counter, int length, int flags) {
        this.cv = cv;
        this.block = block;
        this.counter = counter;
        this.length = length;
        this.flags = flags;
    }

    /** One chunk of at most 1 KiB, which is number {@code index} of its input. */
    static Subtree chunk(byte[] data, int offset, int length, long index) {
        int[] cv = CompressionFunction.IV.clone();
        int[] block = new int[16];
        int flags = CompressionFunction.CHUNK_START;
        int at = offset;
        for (; offset + length - at > CompressionFunction.BLOCK; at += CompressionFunction.BLOCK) {
            readBlock(data, at, block);
            CompressionFunction.compress(cv, block, index, CompressionFunction.BLOCK, flags);
            flags = 0;
        }
        byte[] last = new byte[CompressionFunction.BLOCK];
        System.arraycopy(data, at, last, 0, offset + length - at);
        readBlock(last, 0, block);
        return new Subtree(cv, block, index, offset + length - at, flags | CompressionFunction.CHUNK_END);
    }

    private static void readBlock(byte[] data, int at, int[] block) {
        for (int word = 0; word < 16; word++) {
            block[word] = (int) WORD.get(data, at + 4 * word);
        }
    }

    static Subtree parent(int[] left, int[] right) {
        int[] block = Arrays.copyOf(left, 16);
        System.arraycopy(right, 0, block, 8, 8);
        return new Subtree(CompressionFunction.IV, block, 0, CompressionFunction.BLOCK, CompressionFunction.PARENT);
    }

    int[] chainingValue() {
        return finish(flags);
    }

    /** The hash, in hex, of an input that this node covers whole. */
    public String rootHash() {
        ByteBuffer hash = ByteBuffer.allocate(32).order(ByteOrder.LITTLE_ENDIAN);
        for (int word : finish(flags | CompressionFunction.ROOT)) {
            hash.putInt(word);
        }
        return HexFormat.of().formatHex(hash.array());
    }

    private int[] finish(int lastFlags) {
        int[] out = cv.clone();
        CompressionFunction.compress(out, block, counter, length, lastFlags);
        return out;
    }
}
