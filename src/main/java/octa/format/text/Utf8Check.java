package octa.format.text;

/** Watches bytes go by, to tell ASCII, UTF-8 and anything else apart. */
final class Utf8Check {
    private static final int STRIDE = 256;

    private boolean ascii = true;
    private boolean valid = true;
    private int pending;

    void update(byte[] bytes, int from, int to) {
        for (int start = from; start < to && valid; start += STRIDE) {
            int end = Math.min(to, start + STRIDE);
            if (pending > 0 || !isAscii(bytes, start, end)) {
                ascii = false;
                follow(bytes, start, end);
            }
        }
    }

    private static boolean isAscii(byte[] bytes, int from, int to) {
        long all = 0;
        int at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            all |= Bytes.longAt(bytes, at);
        }
        for (; at < to; at++) {
            all |= bytes[at];
        }
        return (all & Bytes.HIGH_BITS) == 0;
    }

    private void follow(byte[] bytes, int from, int to) {
        for (int at = from; at < to && valid; at++) {
            int b = bytes[at] & 0xFF;
            if (pending > 0) {
                valid = (b & 0xC0) == 0x80;
                pending--;
            } else if (b >= 0x80) {
                valid = b >= 0xC2 && b <= 0xF4;
                pending = Integer.numberOfLeadingZeros(~b << 24) - 1;
            }
        }
    }

    boolean isAscii() {
        return ascii;
    }

    /** The bytes may end inside a character. */
    boolean isValid() {
        return valid;
    }

    boolean isWhole() {
        return valid && pending == 0;
    }
}
