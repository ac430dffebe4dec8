package octa.format.arrow;

import octa.format.support.Slice;
import org.jspecify.annotations.Nullable;

/** Where a message lies. Its length comes first, and since Arrow 0.15 a marker comes before that. */
record Frame(int offset, int length) {
    private static final Slice MARKER = Slice.of("\377\377\377\377");

    /** A message starts with the offset of its root table, which writers put right after the table's layout. */
    private static final int MAX_ROOT_OFFSET = 64;

    /** Null if the bytes end before the length does. */
    static @Nullable Frame of(Slice start) {
        int offset = isMarked(start) ? 2 * Integer.BYTES : Integer.BYTES;
        return start.length() < offset ? null : new Frame(offset, start.int32(offset - Integer.BYTES));
    }

    static boolean isMarked(Slice start) {
        return start.startsWith(MARKER);
    }

    /** A stream has no magic bytes, but its first message ends on a multiple of 8 and starts with a small offset. */
    static boolean startsStream(Slice head) {
        Frame frame = of(head);
        if (frame == null || head.length() < frame.offset + Integer.BYTES) {
            return false;
        }
        int root = head.int32(frame.offset);
        boolean aligned = (frame.offset + frame.length) % 8 == 0 && root % 4 == 0;
        return aligned && root > 0 && root <= MAX_ROOT_OFFSET && root < frame.length;
    }
}
