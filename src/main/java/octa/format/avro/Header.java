package octa.format.avro;

import java.io.IOException;
import octa.format.FormatException;
import octa.format.SchemaReader;
import octa.format.support.Cursor;
import octa.format.support.FileWindow;
import octa.format.support.Limits;
import octa.format.support.Magic;
import octa.format.support.Refusals;
import octa.format.support.Slice;

/** Walks a container file's header: the magic bytes, a map of metadata in blocks, and a sync marker. */
final class Header {
    private static final Slice SCHEMA_KEY = Slice.of("avro.schema");
    private static final int SYNC_LENGTH = 16;
    private static final int MAX_VARINT_LENGTH = 10;

    /** Writers add a handful. A run of zeros would read as millions. */
    private static final int MAX_ENTRIES = 10_000;

    private final FileWindow window;
    private long position;

    Header(FileWindow window) {
        this.window = window;
    }

    /** The schema's JSON. */
    Slice schema() throws IOException {
        skip(Magic.AVRO.length());
        Slice schema = null;
        int entries = 0;
        for (long count = number(); count != 0; count = number()) {
            if (count < 0) {
                // A negative count is followed by the block's size in bytes.
                number();
            }
            for (long left = Math.abs(count); left != 0; left--) {
                if (++entries > MAX_ENTRIES) {
                    throw Refusals.corrupt("the header declares an absurd number of entries");
                }
                if (isSchemaKey(number())) {
                    schema = take(number());
                } else {
                    skip(number());
                }
            }
        }
        skip(SYNC_LENGTH);
        if (schema == null) {
            throw Refusals.corrupt("the header lacks its schema");
        }
        return schema;
    }

    private boolean isSchemaKey(long length) throws IOException {
        if (length == SCHEMA_KEY.length()) {
            return take(length).equals(SCHEMA_KEY);
        }
        skip(length);
        return false;
    }

    private long number() throws IOException {
        Slice bytes = window.read(position, (int) Math.min(MAX_VARINT_LENGTH, window.size() - position));
        var in = new Cursor(bytes, "header");
        long number;
        try {
            number = in.zigzag();
        } catch (FormatException e) {
            throw bytes.length() < MAX_VARINT_LENGTH ? cutShort() : e;
        }
        skip(bytes.length() - in.remaining());
        return number;
    }

    private Slice take(long length) throws IOException {
        long start = position;
        skip(length);
        return window.read(start, (int) length);
    }

    private void skip(long length) throws FormatException {
        if (length < 0 || length > Math.max(window.size(), SchemaReader.MAX_BYTES)) {
            throw Refusals.corrupt("the header declares a value of " + length + " bytes in a file of " + window.size());
        }
        if (length > window.size() - position) {
            throw cutShort();
        }
        position = Limits.bytes(position + length, "header");
    }

    private static FormatException cutShort() {
        return Refusals.truncated("it ends inside its header");
    }
}
