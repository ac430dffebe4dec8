package octa.format.support;

import java.io.IOException;
import java.io.InputStream;
import octa.storage.io.RangeFile;

/** Reads a file forwards from some place, in requests that fetch more than was asked for. It holds nothing open. */
public final class ReadAhead extends InputStream {
    private static final int LOCAL_STEP = 16 << 10;
    private static final int REMOTE_STEP = 4 << 20;

    private final RangeFile file;
    private final long size;
    private final long expectedEnd;
    private final int step;
    private Slice held = Slice.EMPTY;
    private long heldStart;
    private long position;

    /** Nothing past {@code expectedEnd} is fetched ahead. {@code sharing} readers divide the memory for that between them. */
    public ReadAhead(RangeFile file, long position, long expectedEnd, int sharing) throws IOException {
        this.file = file;
        this.size = file.size();
        this.position = position;
        this.expectedEnd = Math.min(expectedEnd, size);
        this.step = file.localPath().isPresent()
                ? LOCAL_STEP
                : Math.clamp(4L * REMOTE_STEP / sharing, LOCAL_STEP, REMOTE_STEP);
    }

    public ReadAhead(RangeFile file, long position) throws IOException {
        this(file, position, file.size(), 1);
    }

    /** Fetches all up to the expected end if one request would, so that its {@link #branch}es need none. */
    public void fetchIfShort() throws IOException {
        if (expectedEnd > position && expectedEnd - position <= 2L * step) {
            fetch(expectedEnd - position);
        }
    }

    /** A reader of another place, which starts with the bytes that this one holds. */
    public ReadAhead branch(long from, long to, int sharing) throws IOException {
        var branch = new ReadAhead(file, from, to, sharing);
        branch.held = held;
        branch.heldStart = heldStart;
        return branch;
    }

    public boolean isAtEnd() {
        return position >= size;
    }

    public void seek(long place) {
        position = place;
    }

    public Slice take(long length) throws IOException {
        fetch(length);
        Slice taken = held.part((int) (position - heldStart), (int) length);
        position += length;
        if (length > step && position - heldStart >= held.length() - step) {
            // Only the short rest is kept, so that the long part is freed once the caller is done with it.
            held = new Slice(held.part((int) (position - heldStart), (int) (heldStart + held.length() - position))
                    .toArray());
            heldStart = position;
        }
        return taken;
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

    private void fetch(long length) throws IOException {
        if (position < 0 || length < 0) {
            throw Refusals.corrupt("it declares a negative place or length");
        }
        if (length > size - position) {
            throw Refusals.truncated("it ends inside its rows");
        }
        if (position < heldStart || position + length > heldStart + held.length()) {
            long ahead = Math.clamp(expectedEnd - position - length, 0, step);
            held = new Slice(file.read(position, Limits.block(length + ahead)));
            heldStart = position;
        }
    }
}
