package octa.compare.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import octa.storage.model.EntryPath;

/**
 * A row that was {@code same}, as one frame of a journal.
 *
 * @param number its place in the file, which the frame does not hold
 * @param states the size, time and version of each copy, as one text
 * @param hash empty if none was computed
 */
record JournalRow(long number, EntryPath path, String states, long checkedMillis, boolean byChecksum, String hash) {
    static JournalRow of(long number, byte[] frame) throws IOException {
        var in = new DataInputStream(new ByteArrayInputStream(frame));
        return new JournalRow(
                number,
                EntryPath.of(readBytes(in)),
                new String(readBytes(in), UTF_8),
                in.readLong(),
                in.readBoolean(),
                in.readUTF());
    }

    byte[] frame() {
        ByteArrayDataOutput out = ByteStreams.newDataOutput(256);
        writeBytes(out, path.toBytes());
        writeBytes(out, states.getBytes(UTF_8));
        out.writeLong(checkedMillis);
        out.writeBoolean(byChecksum);
        out.writeUTF(hash);
        return out.toByteArray();
    }

    private static byte[] readBytes(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (length < 0 || length > in.available()) {
            throw new EOFException();
        }
        return in.readNBytes(length);
    }

    private static void writeBytes(ByteArrayDataOutput out, byte[] bytes) {
        out.writeInt(bytes.length);
        out.write(bytes);
    }
}
