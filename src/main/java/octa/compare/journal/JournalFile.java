package octa.compare.journal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.zip.CRC32C;
import octa.error.OctaException;
import octa.storage.io.AtomicFile;
import org.jspecify.annotations.Nullable;

/**
 * A journal on disk: the line {@code octa journal 1}, then frames. A frame is a length, that many bytes, and their CRC-32C.
 * The first frame names the folders. Frames are only appended, so a kill can damage only the last, which is then dropped.
 *
 * <p>All I/O goes through one descriptor, since closing any other would release the lock. It avoids the channel, which an
 * interrupt would close.
 */
final class JournalFile implements Closeable {
    interface FrameConsumer {
        void accept(long number, byte[] frame) throws IOException;
    }

    private static final String NAME = "octa journal ";
    private static final byte[] FIRST_LINE = (NAME + "1\n").getBytes(US_ASCII);
    private static final int LONGEST_FRAME = 1 << 20;
    private static final int BUFFER = 64 << 10;

    private final Path path;
    private final byte[] header;
    private final RandomAccessFile file;
    private final ByteArrayOutputStream unwritten = new ByteArrayOutputStream();

    /** Creates the file if there is none. It is refused, and not changed, unless it is a journal of these folders. */
    JournalFile(Path path, byte[] folders) throws IOException {
        this.path = path;
        var start = new ByteArrayOutputStream();
        start.writeBytes(FIRST_LINE);
        start.writeBytes(framed(folders));
        this.header = start.toByteArray();
        if (!Files.exists(path)) {
            Files.createFile(path);
        }
        if (!Files.isRegularFile(path)) {
            throw notAJournal();
        }
        Object identity = identity();
        this.file = new RandomAccessFile(path.toFile(), "rw");
        try {
            // Another run may have put a compacted file in its place before it let go of the lock.
            if (!lock() || !Objects.equals(identity, identity())) {
                throw new OctaException(path + ": another run is using this journal");
            }
            checkHeader();
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    private @Nullable Object identity() throws IOException {
        return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
    }

    private boolean lock() throws IOException {
        try {
            return file.getChannel().tryLock() != null;
        } catch (OverlappingFileLockException heldByThisProcess) {
            return false;
        }
    }

    private void checkHeader() throws IOException {
        byte[] found = from(0).readNBytes(header.length);
        int mismatch = Arrays.mismatch(found, header);
        if (mismatch < 0) {
            return;
        }
        // A full disk can leave part of a header.
        if (mismatch == found.length && (mismatch == 0 || mismatch >= NAME.length())) {
            file.seek(0);
            file.write(header);
        } else if (mismatch >= FIRST_LINE.length) {
            throw new OctaException(
                    path + ": a journal of other folders, or of these in another order; give this comparison its own");
        } else if (mismatch >= NAME.length()) {
            throw new OctaException(path + ": a journal of a version that this octa does not read; upgrade octa");
        } else {
            throw notAJournal();
        }
    }

    private OctaException notAJournal() {
        return new OctaException(
                path + ": exists and is not a journal, so octa will not write to it; choose another name");
    }

    /** Passes on the frames after the header, and cuts the file at the first one that is damaged. */
    synchronized void read(FrameConsumer consumer) throws IOException {
        InputStream in = from(header.length);
        long end = header.length;
        long number = 0;
        for (byte[] frame = next(in); frame != null; frame = next(in)) {
            consumer.accept(number++, frame);
            end += frame.length + 2 * Integer.BYTES;
        }
        if (end < file.length()) {
            file.setLength(end);
        }
        file.seek(end);
    }

    /** The stream must not be closed, since it shares the file's descriptor. */
    private InputStream from(long position) throws IOException {
        file.seek(position);
        return new BufferedInputStream(new FileInputStream(file.getFD()), BUFFER);
    }

    private static byte @Nullable [] next(InputStream in) throws IOException {
        byte[] start = in.readNBytes(Integer.BYTES);
        int length = start.length < Integer.BYTES ? 0 : ByteBuffer.wrap(start).getInt();
        if (length <= 0 || length > LONGEST_FRAME) {
            return null;
        }
        byte[] frame = in.readNBytes(length);
        byte[] end = in.readNBytes(Integer.BYTES);
        return end.length == Integer.BYTES && ByteBuffer.wrap(end).getInt() == crc(frame) ? frame : null;
    }

    synchronized void append(byte[] frame) throws IOException {
        unwritten.writeBytes(framed(frame));
        if (unwritten.size() >= BUFFER) {
            write();
        }
    }

    /** Puts what was appended on the disk. Appending does not wait for the disk meanwhile. */
    void flush() throws IOException {
        write();
        file.getFD().sync();
    }

    private synchronized void write() throws IOException {
        byte[] bytes = unwritten.toByteArray();
        unwritten.reset();
        file.write(bytes);
    }

    /** Replaces the file by one with only some frames. {@code keep} is asked in order. Nothing may be appended afterwards. */
    synchronized void compact(LongPredicate keep) throws IOException {
        write();
        try (var replacement = AtomicFile.at(path)) {
            OutputStream out = new BufferedOutputStream(replacement.open(), BUFFER);
            out.write(header);
            read((number, frame) -> {
                if (keep.test(number)) {
                    out.write(framed(frame));
                }
            });
            out.flush();
            replacement.commit();
        }
    }

    private static byte[] framed(byte[] frame) {
        return ByteBuffer.allocate(frame.length + 2 * Integer.BYTES)
                .putInt(frame.length)
                .put(frame)
                .putInt(crc(frame))
                .array();
    }

    private static int crc(byte[] frame) {
        var crc = new CRC32C();
        crc.update(frame);
        return (int) crc.getValue();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
