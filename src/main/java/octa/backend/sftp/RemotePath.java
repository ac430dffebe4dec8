package octa.backend.sftp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import org.apache.sshd.sftp.common.SftpConstants;

/** Paths on the server. A name need not be UTF-8, so in this package a path is a string with one char for each byte. */
final class RemotePath {
    private static final int MAX_LINKS = 40;

    private RemotePath() {}

    static String of(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    static byte[] bytes(String path) {
        return path.getBytes(ISO_8859_1);
    }

    static String text(String path) {
        return EntryPath.of(bytes(path)).toString();
    }

    static String join(String folder, String name) {
        return folder.endsWith("/") ? folder + name : folder + "/" + name;
    }

    static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /**
     * Where a path leads, even if nothing is there, so that a sandbox can refuse it without showing whether it exists.
     * Empty if its links go round for ever.
     */
    static Optional<String> resolve(SftpChannel channel, String path) throws StorageException {
        return resolve(channel, path, new AtomicInteger());
    }

    private static Optional<String> resolve(SftpChannel channel, String path, AtomicInteger links)
            throws StorageException {
        Future<Reply> link = channel.send(SftpConstants.SSH_FXP_READLINK, path);
        Reply real = channel.call(SftpConstants.SSH_FXP_REALPATH, path);
        // Some servers only tidy a path up, and leave a link as it is.
        boolean isLink = !channel.await(link).failed();
        if ((!real.failed() && !isLink) || path.equals("/") || path.equals(".")) {
            return Optional.of(real.path());
        }
        int slash = path.lastIndexOf('/');
        Optional<String> parent = resolve(channel, slash < 0 ? "." : path.substring(0, Math.max(1, slash)), links);
        if (parent.isEmpty() || (isLink && links.incrementAndGet() > MAX_LINKS)) {
            return Optional.empty();
        }
        String folder = parent.get();
        if (isLink) {
            String target = channel.await(link).path();
            return resolve(channel, target.startsWith("/") ? target : join(folder, target), links);
        }
        return Optional.of(
                switch (name(path)) {
                    case "", "." -> folder;
                    case ".." -> folder.substring(0, Math.max(1, folder.lastIndexOf('/')));
                    default -> join(folder, name(path));
                });
    }
}
