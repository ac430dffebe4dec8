package octa.backend.sftp;

import static org.apache.sshd.sftp.common.SftpConstants.SSH_FXP_READDIR;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FXP_STAT;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FX_PERMISSION_DENIED;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Future;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;

/** Reads the names in one folder, with several pages requested at once. */
final class FolderPages {
    /** OpenSSH sends 100 names at a time. */
    private static final int MAX_PAGES_AHEAD = 32;

    /** Some servers end a folder with an empty page. One more is asked for, in case it was not the end. */
    private static final int EMPTY_PAGES_AT_END = 2;

    interface Sink {
        void take(Reply.Name member) throws StorageException;
    }

    private FolderPages() {}

    static void read(SftpChannel channel, String path, Sink sink) throws StorageException {
        Future<Reply> entered = channel.send(SSH_FXP_STAT, RemotePath.join(path, "."));
        try (Handles.Handle folder = channel.folder(path)) {
            Deque<Future<Reply>> pages = new ArrayDeque<>();
            List<Reply.Name> previous = List.of();
            long count = 0;
            int emptyPages = 0;
            boolean ended = false;
            do {
                int ahead = count == 0 ? 2 : Math.clamp(count / 32, 1, MAX_PAGES_AHEAD);
                while (!ended && pages.size() < ahead) {
                    pages.add(folder.request(id -> channel.send(SSH_FXP_READDIR, id)));
                }
                Reply page = channel.await(pages.remove());
                ended |= page.isEnd();
                // Requests past the end may fail in any way, but names count even if they overtook it.
                if (page.failed() && (ended || emptyPages > 0)) {
                    ended = true;
                    continue;
                }
                List<Reply.Name> names = page.names();
                if (!names.isEmpty() && names.equals(previous)) {
                    throw new StorageException(Code.IO_ERROR, "the server repeats a page of the listing");
                }
                emptyPages = names.isEmpty() ? emptyPages + 1 : 0;
                ended |= emptyPages >= EMPTY_PAGES_AT_END;
                previous = names.isEmpty() ? previous : names;
                count += names.size();
                for (Reply.Name member : names) {
                    if (member.name().isEmpty() || member.name().indexOf('/') >= 0) {
                        throw Reply.malformed();
                    }
                    if (!member.name().equals(".") && !member.name().equals("..")) {
                        sink.take(member);
                    }
                }
            } while (!ended || !pages.isEmpty());
        }
        // OpenSSH lists a folder that may be read but not entered as if it were empty.
        if (channel.await(entered).hasStatus(SSH_FX_PERMISSION_DENIED)) {
            throw channel.await(entered).failure();
        }
    }
}
