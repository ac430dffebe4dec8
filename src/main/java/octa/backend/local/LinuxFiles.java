package octa.backend.local;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.quarkus.runtime.ImageMode;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.function.Consumer;
import octa.storage.model.Entry;
import org.jspecify.annotations.Nullable;

/**
 * Linux's own calls for listing and reading, which take much less processor time for a small file than NIO does. They
 * only say whether they worked: after any failure the caller repeats the step through NIO, which names the cause.
 */
final class LinuxFiles {
    static final int WORKING_FOLDER = -100;

    /** O_RDONLY, O_NOCTTY, O_NONBLOCK and O_CLOEXEC. Without O_NONBLOCK, opening a pipe waits for a writer. */
    private static final int OPEN_FLAGS = 0x100 | 0x800 | 0x80000;

    private static final int AT_SYMLINK_NOFOLLOW = 0x100;
    private static final int AT_NO_AUTOMOUNT = 0x800;
    private static final int AT_EMPTY_PATH = 0x1000;
    private static final byte[] NO_PATH = {};

    /** STATX_TYPE, STATX_MTIME, STATX_CTIME, STATX_INO and STATX_SIZE. */
    private static final int STATX_NEEDED = 0x1 | 0x40 | 0x80 | 0x100 | 0x200;

    /** A buffer holds a {@code struct statx} at its start, and a path after it. */
    private static final int PATH_OFFSET = 256;

    private static final int PATH_MAX = 4096;

    /** Holds what takes a tenth of a second to set up. One handle serves all functions, which ignore spare arguments. */
    @SuppressWarnings("restricted")
    private static final class Libc {
        static final MethodHandle CALL = Linker.nativeLinker()
                .downcallHandle(
                        FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));
    }

    private final MemorySegment openat = function("openat");
    private final MemorySegment close = function("close");
    private final MemorySegment pread = function("pread");
    private final MemorySegment statx = function("statx");
    private final MemorySegment getdents = function("getdents64");

    private LinuxFiles() {
        call(close, -1, 0, 0, 0, 0);
    }

    /** Null on other systems, in a native image, and where the C library is too old. */
    static @Nullable LinuxFiles load() {
        boolean supported = "Linux".equals(System.getProperty("os.name"))
                && Set.of("amd64", "aarch64").contains(System.getProperty("os.arch"))
                && !ImageMode.current().isNativeImage();
        try {
            return supported ? new LinuxFiles() : null;
        } catch (NoSuchElementException e) {
            return null;
        }
    }

    private static MemorySegment function(String name) {
        return Linker.nativeLinker().defaultLookup().findOrThrow(name);
    }

    /** Opens the path {@code start + rest}. Returns a descriptor, or a negative number. */
    int open(byte[] start, byte[] rest) {
        try (var buffer = PageBuffer.borrow()) {
            return putPath(buffer, start, rest)
                    ? call(openat, WORKING_FOLDER, buffer.address() + PATH_OFFSET, OPEN_FLAGS, 0, 0)
                    : -1;
        }
    }

    void close(int descriptor) {
        call(close, descriptor, 0, 0, 0, 0);
    }

    /** Returns how many bytes were read, 0 at the end of the file, or a negative number. */
    int read(int descriptor, PageBuffer into, int length, long position) {
        return call(pread, descriptor, into.address(), length, position, 0);
    }

    /** The status of the path {@code start + rest}, which may be relative to an open folder. */
    @Nullable
    FileStatus status(int folder, byte[] start, byte[] rest, boolean followLink) {
        return status(folder, start, rest, AT_NO_AUTOMOUNT | (followLink ? 0 : AT_SYMLINK_NOFOLLOW));
    }

    /** The status of an open file, which takes no walk along a path. */
    @Nullable
    FileStatus status(int descriptor) {
        return status(descriptor, NO_PATH, NO_PATH, AT_EMPTY_PATH);
    }

    private @Nullable FileStatus status(int folder, byte[] start, byte[] rest, int flags) {
        try (var buffer = PageBuffer.borrow()) {
            ByteBuffer result = buffer.bytes();
            if (!putPath(buffer, start, rest)
                    || call(statx, folder, buffer.address() + PATH_OFFSET, flags, STATX_NEEDED, buffer.address()) != 0
                    || (result.getInt(0) & STATX_NEEDED) != STATX_NEEDED) {
                return null;
            }
            return new FileStatus(
                    FileStatus.Kind.ofMode(result.getChar(28)),
                    result.getLong(40),
                    Entry.nanos(result.getLong(112), result.getInt(120)),
                    Entry.nanos(result.getLong(96), result.getInt(104)),
                    device(Integer.toUnsignedLong(result.getInt(136)), Integer.toUnsignedLong(result.getInt(140))),
                    result.getLong(32));
        }
    }

    /** The number that {@code stat}, and so NIO, gives for a device. */
    private static long device(long major, long minor) {
        return ((major & 0xfff) << 8) | ((major & ~0xfffL) << 32) | (minor & 0xff) | ((minor & ~0xffL) << 12);
    }

    /** Passes on each name in an open folder. Returns false if it could not get to the end. */
    boolean names(int folder, Consumer<byte[]> each) {
        try (var buffer = PageBuffer.borrow()) {
            while (true) {
                int length = call(getdents, folder, buffer.address(), PageBuffer.SIZE, 0, 0);
                if (length <= 0) {
                    return length == 0;
                }
                // A record has its own length at 16, and a name that ends in NUL at 19.
                for (int at = 0; at < length; at += buffer.bytes().getChar(at + 16)) {
                    byte[] name = text(buffer.bytes(), at + 19);
                    if (name.length > 2 || name[0] != '.' || name[name.length - 1] != '.') {
                        each.accept(name);
                    }
                }
            }
        }
    }

    private static byte[] text(ByteBuffer bytes, int start) {
        int end = start;
        while (bytes.get(end) != 0) {
            end++;
        }
        var text = new byte[end - start];
        bytes.get(start, text);
        return text;
    }

    private static boolean putPath(PageBuffer buffer, byte[] start, byte[] rest) {
        if (start.length + rest.length >= PATH_MAX) {
            return false;
        }
        int middle = PATH_OFFSET + start.length;
        buffer.bytes().put(PATH_OFFSET, start).put(middle, rest).put(middle + rest.length, (byte) 0);
        return true;
    }

    private static int call(MemorySegment function, long a, long b, long c, long d, long e) {
        try {
            return (int) (long) Libc.CALL.invokeExact(function, a, b, c, d, e);
        } catch (RuntimeException | Error failure) {
            throw failure;
        } catch (Throwable impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
