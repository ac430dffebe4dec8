package octa.format.parquet;

import octa.format.FormatException;
import octa.format.support.Limits;

/** The array into which one column's pages are decompressed in turn. A new one for each would keep the collector busy. */
final class DecompressedPage {
    private byte[] bytes = {};

    /** At least this long, and overwritten by the next page. */
    byte[] of(int length) throws FormatException {
        if (bytes.length < Limits.block(length)) {
            bytes = new byte[Limits.block(length + length / 8L)];
        }
        return bytes;
    }
}
