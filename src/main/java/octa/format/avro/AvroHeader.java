package octa.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import octa.format.SchemaReader;
import octa.format.support.FileWindow;
import octa.format.support.Limits;
import octa.format.support.Magic;
import octa.format.support.Refusals;
import octa.format.support.Slice;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.InvalidNumberEncodingException;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/**
 * A container file's header. Avro's {@code DataFileStream} is not used, since it allocates whatever length a damaged
 * file declares, and refuses a file whose codec it lacks.
 *
 * @param sparkNotes the entries of its metadata that Spark wrote
 * @param sync the bytes that follow the header and each block of rows
 * @param length where the first block starts
 */
record AvroHeader(Slice schema, String codec, Map<String, String> sparkNotes, Slice sync, long length) {
    /** Writers add a handful. A run of zeros would read as millions. */
    private static final int MAX_ENTRIES = 10_000;

    private static final Slice SCHEMA_KEY = Slice.of(DataFileConstants.SCHEMA);
    private static final Slice CODEC_KEY = Slice.of(DataFileConstants.CODEC);

    static AvroHeader read(FileWindow window) throws IOException {
        Slice head = window.head();
        if (!Magic.AVRO.couldStart(head)) {
            throw Refusals.wrongFormat("an Avro container file", head);
        }
        try {
            return new Input(window).header();
        } catch (EOFException e) {
            throw Refusals.truncated("it ends inside its header");
        } catch (InvalidNumberEncodingException | UnsupportedOperationException | AvroRuntimeException e) {
            throw Refusals.corrupt("the header is malformed");
        }
    }

    private static final class Input extends InputStream {
        private final FileWindow window;
        private final BinaryDecoder decoder = DecoderFactory.get().directBinaryDecoder(this, null);
        private long position;

        Input(FileWindow window) {
            this.window = window;
        }

        AvroHeader header() throws IOException {
            take(Magic.AVRO.length());
            Slice schema = null;
            String codec = DataFileConstants.NULL_CODEC;
            Map<String, String> sparkNotes = new HashMap<>();
            int entries = 0;
            for (long count = decoder.readMapStart(); count != 0; count = decoder.mapNext()) {
                for (long left = count; left != 0; left--) {
                    if (++entries > MAX_ENTRIES) {
                        throw Refusals.corrupt("the header declares an absurd number of entries");
                    }
                    Slice key = take(decoder.readLong());
                    Slice value = take(decoder.readLong());
                    if (key.startsWith(Slice.of("org.apache.spark."))) {
                        sparkNotes.put(new String(key.toArray(), UTF_8), new String(value.toArray(), UTF_8));
                    }
                    schema = key.equals(SCHEMA_KEY) ? value : schema;
                    codec = key.equals(CODEC_KEY) ? new String(value.toArray(), UTF_8) : codec;
                }
            }
            Slice sync = take(DataFileConstants.SYNC_SIZE);
            if (schema == null) {
                throw Refusals.corrupt("the header lacks its schema");
            }
            return new AvroHeader(schema, codec, sparkNotes, sync, position);
        }

        @Override
        public int read() throws IOException {
            return take(1).unsignedByte(0);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            take(length).buffer().get(into, offset, length);
            return length;
        }

        private Slice take(long length) throws IOException {
            if (length < 0 || length > Math.max(window.size(), SchemaReader.MAX_BYTES)) {
                throw Refusals.corrupt(
                        "the header declares a value of " + length + " bytes in a file of " + window.size());
            }
            if (length > window.size() - position) {
                throw new EOFException();
            }
            position = Limits.bytes(position + length, "header");
            return window.read(position - length, (int) length);
        }
    }
}
