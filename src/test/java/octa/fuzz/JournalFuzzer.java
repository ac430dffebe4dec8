package octa.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;
import octa.compare.journal.Journal;
import octa.error.OctaException;
import octa.format.support.Bytes;
import octa.run.Run;

/** The input is tried as the end of a journal, and as one row whose frame is whole. */
public final class JournalFuzzer {
    private static final byte[] FIRST_LINE = "octa journal 1\n".getBytes(UTF_8);
    private static final Path FILE = Fuzzing.scratchFile();

    private JournalFuzzer() {}

    public static List<byte[]> seeds() throws IOException {
        byte[] journal = Fuzzing.resource("journals/version-1.journal");
        int line = FIRST_LINE.length;
        int rows = line + ByteBuffer.wrap(journal).getInt(line) + 2 * Integer.BYTES;
        int row = rows + Integer.BYTES;
        return List.of(
                Arrays.copyOfRange(journal, rows, journal.length),
                Arrays.copyOfRange(journal, row, row + ByteBuffer.wrap(journal).getInt(rows)));
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        for (byte[] rows : List.of(bytes, framed(bytes))) {
            Files.write(FILE, Bytes.join(FIRST_LINE, framed(new byte[0]), rows));
            try {
                new Journal(FILE, List.of(), false, new Run()).close();
            } catch (OctaException refused) {
                // As it should be.
            }
        }
    }

    private static byte[] framed(byte[] frame) {
        var crc = new CRC32C();
        crc.update(frame);
        return ByteBuffer.allocate(frame.length + 2 * Integer.BYTES)
                .putInt(frame.length)
                .put(frame)
                .putInt((int) crc.getValue())
                .array();
    }
}
