package octa.format.support;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import java.util.zip.CRC32C;

/** Part of an array, which is never changed. Slices with the same bytes are equal. */
public final class Slice {
    public static final Slice EMPTY = new Slice(new byte[0]);

    final byte[] bytes;
    final int from;
    final int to;

    public Slice(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    Slice(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        this.from = from;
        this.to = to;
    }

    /** One byte for each character, as magic numbers are written. */
    public static Slice of(String latin1) {
        return new Slice(latin1.getBytes(StandardCharsets.ISO_8859_1));
    }

    public int length() {
        return to - from;
    }

    public Slice part(int offset, int length) {
        Objects.checkFromIndexSize(offset, length, length());
        return new Slice(bytes, from + offset, from + offset + length);
    }

    public boolean startsWith(Slice prefix) {
        return length() >= prefix.length() && part(0, prefix.length()).equals(prefix);
    }

    public boolean endsWith(Slice suffix) {
        return length() >= suffix.length()
                && part(length() - suffix.length(), suffix.length()).equals(suffix);
    }

    public int unsignedByte(int offset) {
        return bytes[from + Objects.checkIndex(offset, length())] & 0xFF;
    }

    /** Little-endian. */
    public int int32(int offset) {
        return unsignedByte(offset)
                | unsignedByte(offset + 1) << 8
                | unsignedByte(offset + 2) << 16
                | unsignedByte(offset + 3) << 24;
    }

    /** Little-endian, and unable to reach the rest of the array. */
    public ByteBuffer buffer() {
        return ByteBuffer.wrap(bytes).slice(from, length()).order(ByteOrder.LITTLE_ENDIAN);
    }

    public InputStream stream() {
        return new ByteArrayInputStream(bytes, from, length());
    }

    public byte[] toArray() {
        return Arrays.copyOfRange(bytes, from, to);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Slice slice && Arrays.equals(bytes, from, to, slice.bytes, slice.from, slice.to);
    }

    /** CRC32C is a machine instruction even before the JIT has warmed up. */
    @Override
    public int hashCode() {
        var crc = new CRC32C();
        crc.update(bytes, from, length());
        return (int) crc.getValue();
    }
}
