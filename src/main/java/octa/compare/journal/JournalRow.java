package octa.compare.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteArrayDataInput;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import octa.storage.model.EntryPath;

/**
 * A row that was {@code same}, as one frame of a journal.
 *
 * @param number its place in the file, which the frame does not hold
 * @param states the size, time and version of each copy, as one text
 * @param hash empty if none was computed
 */
record JournalRow(long number, EntryPath path, String states, long checkedMillis, boolean byChecksum, String hash) {
    static JournalRow of(long number, byte[] frame) {
        ByteArrayDataInput in = ByteStreams.newDataInput(frame);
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

    private static byte[] readBytes(ByteArrayDataInput in) {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return bytes;
    }

    private static void writeBytes(ByteArrayDataOutput out, byte[] bytes) {
        out.writeInt(bytes.length);
        out.write(bytes);
    }
}
