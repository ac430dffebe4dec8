package octa.backend.sftp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FILEXFER_ATTR_ACMODTIME;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FILEXFER_ATTR_EXTENDED;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FILEXFER_ATTR_PERMISSIONS;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FILEXFER_ATTR_SIZE;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FILEXFER_ATTR_UIDGID;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.apache.sshd.sftp.common.SftpConstants;

/** One answer, in version 3 of the protocol. Asking a failed one for its content throws the failure. */
final class Reply {
    /** {@code type} is one of the {@code S_IF} constants, or 0 if the server did not say. */
    record Attributes(int type, long size, long modifiedNanos) {}

    record Name(String name, Attributes attributes) {}

    /** The answer to {@code limits@openssh.com}. Zero stands for no limit. */
    record Limits(long readLength, long openHandles) {}

    private static final int HEADER = 5;
    static final int DATA_HEADER = HEADER + Integer.BYTES;

    private final byte[] whole;
    private final ByteBuffer packet;

    /** The packet without its length: type, request id, content. */
    Reply(byte[] packet) {
        this.whole = packet;
        this.packet = ByteBuffer.wrap(packet);
    }

    byte[] packet() {
        return whole;
    }

    int id() {
        return packet.getInt(1);
    }

    boolean failed() {
        return packet.get(0) == SftpConstants.SSH_FXP_STATUS;
    }

    boolean isEnd() {
        return hasStatus(SftpConstants.SSH_FX_EOF);
    }

    boolean hasStatus(int status) {
        return failed() && packet.limit() >= HEADER + Integer.BYTES && packet.getInt(HEADER) == status;
    }

    String handle() throws StorageException {
        return decode(SftpConstants.SSH_FXP_HANDLE, Reply::string);
    }

    ByteBuffer data() throws StorageException {
        return decode(SftpConstants.SSH_FXP_DATA, Reply::bytes);
    }

    Attributes attributes() throws StorageException {
        return decode(SftpConstants.SSH_FXP_ATTRS, Reply::readAttributes);
    }

    /** The answer to {@code REALPATH} or {@code READLINK}. */
    String path() throws StorageException {
        return decode(SftpConstants.SSH_FXP_NAME, in -> string(in.position(in.position() + Integer.BYTES)));
    }

    List<Name> names() throws StorageException {
        return decode(SftpConstants.SSH_FXP_NAME, in -> {
            List<Name> names = new ArrayList<>();
            for (int left = in.getInt(); left > 0; left--) {
                String name = string(in);
                bytes(in); // The line that ls -l would print.
                names.add(new Name(name, readAttributes(in)));
            }
            return names;
        });
    }

    Limits limits() throws StorageException {
        return decode(
                SftpConstants.SSH_FXP_EXTENDED_REPLY,
                in -> new Limits(in.getLong(HEADER + Long.BYTES), in.getLong(HEADER + 3 * Long.BYTES)));
    }

    /** The protocol has no status for it, so servers use any that does not name another cause. */
    boolean mayMeanTooManyHandles() {
        return failed()
                && !hasStatus(SftpConstants.SSH_FX_NO_SUCH_FILE)
                && !hasStatus(SftpConstants.SSH_FX_PERMISSION_DENIED);
    }

    StorageException failure() throws StorageException {
        return decode(SftpConstants.SSH_FXP_STATUS, in -> switch (in.getInt()) {
            case SftpConstants.SSH_FX_NO_SUCH_FILE -> new StorageException(Code.NOT_FOUND, "no such file or folder");
            case SftpConstants.SSH_FX_PERMISSION_DENIED ->
                new StorageException(Code.PERMISSION_DENIED, "permission denied");
            case SftpConstants.SSH_FX_NO_CONNECTION, SftpConstants.SSH_FX_CONNECTION_LOST ->
                new StorageException(Code.UNREACHABLE, "the server lost the connection to its storage");
            default -> {
                String message = in.hasRemaining() ? RemotePath.text(string(in)) : "failure";
                // A limit that other sessions share may clear by itself.
                boolean busy = message.toLowerCase(Locale.ROOT).contains("too many open");
                yield new StorageException(busy ? Code.UNAVAILABLE : Code.IO_ERROR, "the server reports: " + message);
            }
        });
    }

    private <T> T decode(int type, Function<ByteBuffer, T> content) throws StorageException {
        if (failed() && type != SftpConstants.SSH_FXP_STATUS) {
            throw failure();
        }
        if (Byte.toUnsignedInt(packet.get(0)) != type) {
            throw malformed();
        }
        try {
            return content.apply(packet.duplicate().position(HEADER));
        } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
            throw malformed();
        }
    }

    static StorageException malformed() {
        return new StorageException(Code.IO_ERROR, "the server's answer is not valid SFTP");
    }

    private static Attributes readAttributes(ByteBuffer in) {
        int flags = in.getInt();
        long size = (flags & SSH_FILEXFER_ATTR_SIZE) != 0 ? in.getLong() : Entry.UNKNOWN_SIZE;
        if ((flags & SSH_FILEXFER_ATTR_UIDGID) != 0) {
            in.getLong();
        }
        int type = (flags & SSH_FILEXFER_ATTR_PERMISSIONS) != 0 ? in.getInt() & SftpConstants.S_IFMT : 0;
        long modified = Entry.UNKNOWN_TIME;
        if ((flags & SSH_FILEXFER_ATTR_ACMODTIME) != 0) {
            in.getInt();
            modified = TimeUnit.SECONDS.toNanos(Integer.toUnsignedLong(in.getInt()));
        }
        for (int left = (flags & SSH_FILEXFER_ATTR_EXTENDED) != 0 ? in.getInt() : 0; left > 0; left--) {
            bytes(in);
            bytes(in);
        }
        return new Attributes(type, Math.max(size, Entry.UNKNOWN_SIZE), modified);
    }

    private static String string(ByteBuffer in) {
        ByteBuffer bytes = bytes(in);
        byte[] copy = new byte[bytes.remaining()];
        bytes.get(copy);
        return new String(copy, ISO_8859_1);
    }

    private static ByteBuffer bytes(ByteBuffer in) {
        int length = in.getInt();
        ByteBuffer bytes = in.slice(in.position(), length);
        in.position(in.position() + length);
        return bytes;
    }
}
