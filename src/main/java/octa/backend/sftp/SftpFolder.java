package octa.backend.sftp;

import static org.apache.sshd.sftp.common.SftpConstants.SSH_FXP_LSTAT;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FXP_READLINK;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FXP_REALPATH;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FXP_STAT;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FX_NO_SUCH_FILE;
import static org.apache.sshd.sftp.common.SftpConstants.S_IFDIR;
import static org.apache.sshd.sftp.common.SftpConstants.S_IFLNK;
import static org.apache.sshd.sftp.common.SftpConstants.S_IFREG;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Gatherers;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import octa.storage.spi.Child;
import octa.storage.spi.Store;

/** A folder on an SFTP server, under a path that has no link in it. */
record SftpFolder(ChannelPool pool, CanonicalLocation root, String path) implements Store.Directory {
    /** Files are handed over early only from a folder that has more than this, so that most can be listed again. */
    private static final int BATCH = 4096;

    private static final int LINKS_AT_ONCE = 256;
    private static final int MAX_CUTS = 16;

    private record Link(String name, Future<Reply> text, Future<Reply> realPath, Future<Reply> target) {}

    static CanonicalLocation place(CanonicalLocation root, String path) {
        return root.child(RemotePath.text(path.startsWith("/") ? path.substring(1) : path));
    }

    @Override
    public CanonicalLocation place() {
        return place(root, path);
    }

    @Override
    public void list(EntryPath at, boolean followLinks, Predicate<EntryPath> wanted, Consumer<Child> each)
            throws StorageException {
        var begun = new AtomicBoolean();
        for (int cuts = 0; ; cuts++) {
            SftpChannel channel = pool.get();
            try {
                list(channel, at, followLinks, wanted, child -> {
                    begun.set(true);
                    each.accept(child);
                });
                return;
            } catch (StorageException e) {
                if (begun.get() || cuts == MAX_CUTS || !pool.resumesAfter(channel, e)) {
                    throw e;
                }
            }
        }
    }

    /** Folders and links are handed over last, since the caller may list them at once and so need another handle. */
    private void list(
            SftpChannel channel, EntryPath at, boolean followLinks, Predicate<EntryPath> wanted, Consumer<Child> each)
            throws StorageException {
        List<Child> files = new ArrayList<>();
        List<Child> others = new ArrayList<>();
        List<String> links = new ArrayList<>();
        FolderPages.read(channel, path, member -> {
            EntryPath inRoot = at.child(RemotePath.bytes(member.name()));
            if (!wanted.test(inRoot)) {
                return;
            }
            String file = RemotePath.join(path, member.name());
            Reply.Attributes attributes = member.attributes();
            if (attributes.type() == 0) {
                Reply asked = channel.call(SSH_FXP_LSTAT, file);
                attributes = asked.failed() ? attributes : asked.attributes();
            }
            if (attributes.type() == S_IFLNK) {
                links.add(member.name());
            } else {
                (attributes.type() == S_IFREG ? files : others).add(child(inRoot, file, attributes));
            }
            if (files.size() == BATCH) {
                files.forEach(each);
                files.clear();
            }
        });
        for (List<String> some :
                links.stream().gather(Gatherers.windowFixed(LINKS_AT_ONCE)).toList()) {
            others.addAll(followLinks ? follow(channel, some, at) : texts(channel, some, at));
        }
        files.forEach(each);
        others.forEach(each);
    }

    private List<Child> texts(SftpChannel channel, List<String> names, EntryPath folder) throws StorageException {
        var replies = names.stream()
                .map(name -> channel.send(SSH_FXP_READLINK, RemotePath.join(path, name)))
                .toList();
        List<Child> children = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            EntryPath at = folder.child(RemotePath.bytes(names.get(i)));
            Reply text = channel.await(replies.get(i));
            children.add(
                    text.failed()
                            ? new Child.Failed(at, text.failure())
                            : new Child.LinkText(at, RemotePath.text(text.path())));
        }
        return children;
    }

    private List<Child> follow(SftpChannel channel, List<String> names, EntryPath folder) throws StorageException {
        List<Link> links = new ArrayList<>();
        for (String name : names) {
            String file = RemotePath.join(path, name);
            links.add(new Link(
                    name,
                    channel.send(SSH_FXP_READLINK, file),
                    channel.send(SSH_FXP_REALPATH, file),
                    channel.send(SSH_FXP_STAT, file)));
        }
        List<Child> children = new ArrayList<>();
        for (Link link : links) {
            children.add(follow(channel, link, folder.child(RemotePath.bytes(link.name()))));
        }
        return children;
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
        return new Child.Link(place(root, end.get()), found);
    }

    private Child child(EntryPath at, String file, Reply.Attributes attributes) {
        return switch (attributes.type()) {
            case S_IFREG -> new Child.File(new SftpFile(pool, file).entry(at, attributes));
            case S_IFDIR -> new Child.Subfolder(at, new SftpFolder(pool, root, file));
            case 0 ->
                new Child.Failed(at, new StorageException(Code.IO_ERROR, "the server does not say what kind it is"));
            default -> new Child.Special(at);
        };
    }
}
