package octa.content;

import octa.hash.Blake3;

/** One task's buffers, which grow to what its files need. */
final class Scratch {
    final Blake3 hasher = new Blake3();

    private byte[][] buffers = new byte[0][];

    byte[][] buffers(int count, int length) {
        if (buffers.length < count || buffers[0].length < length) {
            buffers = new byte[count][Integer.highestOneBit(Math.max(length, 8192) * 2 - 1)];
        }
        return buffers;
    }
}
