package octa.backend.sftp;

import static org.apache.sshd.sftp.common.SftpConstants.SSH_FXP_LSTAT;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FXP_OPENDIR;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FXP_READDIR;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FXP_READLINK;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FXP_REALPATH;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FXP_STAT;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FX_NO_SUCH_FILE;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FX_PERMISSION_DENIED;
import static org.apache.sshd.sftp.common.SftpConstants.S_IFDIR;
import static org.apache.sshd.sftp.common.SftpConstants.S_IFLNK;
import static org.apache.sshd.sftp.common.SftpConstants.S_IFREG;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import octa.storage.spi.Child;
import octa.storage.spi.Store;

/** A folder on an SFTP server, under a path that has no link in it. */
record SftpFolder(ChannelPool pool, String server, String path) implements Store.Directory {
    /** OpenSSH sends 100 names at a time. */
    private static final int MAX_PAGES_AHEAD = 32;

    private record Link(String name, Future<Reply> text, Future<Reply> realPath, Future<Reply> target) {}

    static CanonicalLocation place(String server, String path) {
        return new CanonicalLocation(server, RemotePath.text(path.startsWith("/") ? path.substring(1) : path));
    }

    @Override
    public CanonicalLocation place() {
        return place(server, path);
    }

    @Override
    public List<Child> children(EntryPath at) throws StorageException {
        SftpChannel channel = pool.get();
        List<Child> children = new ArrayList<>();
        List<Link> links = new ArrayList<>();
        for (Map.Entry<String, Reply.Attributes> member : members(channel).entrySet()) {
            String name = member.getKey();
            String file = RemotePath.join(path, name);
            Reply.Attributes attributes = member.getValue();
            if (attributes.type() == 0) {
                Reply asked = channel.call(SSH_FXP_LSTAT, file);
                attributes = asked.failed() ? attributes : asked.attributes();
            }
            if (attributes.type() == S_IFLNK) {
                links.add(new Link(
                        name,
                        channel.send(SSH_FXP_READLINK, file),
                        channel.send(SSH_FXP_REALPATH, file),
                        channel.send(SSH_FXP_STAT, file)));
            } else {
                children.add(child(at.child(RemotePath.bytes(name)), file, attributes));
            }
        }
        for (Link link : links) {
            children.add(follow(channel, link, at.child(RemotePath.bytes(link.name()))));
        }
        return children;
    }

    private Map<String, Reply.Attributes> members(SftpChannel channel) throws StorageException {
        // OpenSSH lists a folder that may be read but not entered as if it were empty.
        Future<Reply> entered = channel.send(SSH_FXP_STAT, RemotePath.join(path, "."));
        String handle = channel.call(SSH_FXP_OPENDIR, path).handle();
        try {
            if (channel.await(entered).hasStatus(SSH_FX_PERMISSION_DENIED)) {
                throw channel.await(entered).failure();
            }
            Map<String, Reply.Attributes> members = new HashMap<>();
            Deque<Future<Reply>> pages = new ArrayDeque<>();
            pages.add(channel.send(SSH_FXP_READDIR, handle));
            pages.add(channel.send(SSH_FXP_READDIR, handle));
            boolean ended = false;
            while (!pages.isEmpty()) {
                Reply page = channel.await(pages.remove());
                ended |= page.isEnd();
                // Requests past the end may fail in any way, but names count even if they overtook it.
                if (!ended || !page.failed()) {
                    add(page.names(), members);
                }
                int ahead = ended ? 0 : Math.clamp(members.size() / 32, 1, MAX_PAGES_AHEAD);
                while (pages.size() < ahead) {
                    pages.add(channel.send(SSH_FXP_READDIR, handle));
                }
            }
            return members;
        } finally {
            channel.release(handle);
        }
    }

    private static void add(List<Reply.Name> page, Map<String, Reply.Attributes> members) throws StorageException {
        for (Reply.Name member : page) {
            String name = member.name();
            if (name.isEmpty() || name.indexOf('/') >= 0) {
                throw Reply.malformed();
            }
            if (!name.equals(".") && !name.equals("..")) {
                members.put(name, member.attributes());
            }
        }
    }

    private Child follow(SftpChannel channel, Link link, EntryPath at) throws StorageException {
        String file = RemotePath.join(path, link.name());
        Reply realPath = channel.await(link.realPath());
        Reply target = channel.await(link.target());
        Optional<String> end = realPath.failed() || realPath.path().equals(file)
                ? RemotePath.resolve(channel, file)
                : Optional.of(realPath.path());
        if (end.isEmpty()) {
            return new Child.LinkLoop(at);
        }
        Reply text = channel.await(link.text());
        Child found;
        if (!target.failed()) {
            found = child(at, end.get(), target.attributes());
        } else if (target.hasStatus(SSH_FX_NO_SUCH_FILE) && !text.failed()) {
            found = new Child.DanglingLink(at, RemotePath.text(text.path()));
        } else {
            found = new Child.Failed(at, target.failure());
        }
        // Even a dangling link has a place, so that a sandbox does not show what exists outside it.
        return new Child.Link(place(server, end.get()), found);
    }

    private Child child(EntryPath at, String file, Reply.Attributes attributes) {
        return switch (attributes.type()) {
            case S_IFREG -> new Child.File(new SftpFile(pool, file).entry(at, attributes));
            case S_IFDIR -> new Child.Subfolder(at, new SftpFolder(pool, server, file));
            case 0 ->
                new Child.Failed(at, new StorageException(Code.IO_ERROR, "the server does not say what kind it is"));
            default -> new Child.Special(at);
        };
    }
}
