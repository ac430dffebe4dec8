package octa.backend.webdav;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Gatherers;
import octa.backend.webdav.DavMember.Kind;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import octa.storage.spi.Child;
import octa.storage.spi.Store;

/** One path on a WebDAV server: a location, or a folder found under one. */
record DavStore(DavClient client, DavPath path) implements Store.Tree, Store.Directory {
    private static final int QUESTIONS_AT_ONCE = 8;

    @Override
    public CanonicalLocation place() {
        return client.place(path);
    }

    @Override
    public String endpoint() {
        return client.endpoint();
    }

    @Override
    public Entry asFile() throws StorageException {
        DavMember self = client.describe(path);
        if (client.kindOf(path, self) == Kind.FOLDER) {
            throw new StorageException(Code.NOT_A_FILE, "not a file");
        }
        return new DavFile(client, path).entry(EntryPath.of(path.name()), self);
    }

    @Override
    public Directory root() throws StorageException {
        if (client.kindOf(path, client.describe(path)) != Kind.FOLDER) {
            throw notAFolder();
        }
        return this;
    }

    @Override
    public void list(EntryPath at, boolean followLinks, Predicate<EntryPath> wanted, Consumer<Child> each)
            throws StorageException {
        children(at).forEach(each);
    }

    private List<Child> children(EntryPath at) throws StorageException {
        List<DavMember> members = client.list(path);
        DavPath self = ownPathIn(members);
        List<Child> children = new ArrayList<>();
        List<DavMember> untyped = new ArrayList<>();
        for (DavMember member : members) {
            if (member.path().equals(self)) {
                // A failure here, such as 507, means that members were left out.
                if (member.orFail().kind() == Kind.FILE) {
                    throw notAFolder();
                }
            } else if (!member.path().hasPlainName()) {
                throw DavFailures.malformed();
            } else if (member.failed()) {
                children.add(new Child.Failed(at.child(member.path().name()), DavFailures.ofStatus(member.status())));
            } else if (member.kind() == Kind.UNKNOWN) {
                untyped.add(member);
            } else {
                children.add(child(at, member));
            }
        }
        for (Child child : untyped.stream()
                .gather(Gatherers.mapConcurrent(QUESTIONS_AT_ONCE, member -> child(at, member)))
                .toList()) {
            if (child instanceof Child.Failed(var _, StorageException cause)
                    && (cause.code() == Code.UNREACHABLE || cause.code() == Code.UNAVAILABLE)) {
                throw cause;
            }
            children.add(child);
        }
        return children;
    }

    /** A server behind a proxy, or one that ignores case, may call the folder by another path than the one asked for. */
    private DavPath ownPathIn(List<DavMember> members) throws StorageException {
        DavMember shortest = members.stream()
                .min(Comparator.comparingInt(member -> member.path().parts().size()))
                .orElseThrow(DavFailures::malformed);
        for (DavPath self : List.of(path, shortest.path())) {
            if (members.stream().allMatch(member -> self.isSelfOrParentOf(member.path()))) {
                return self;
            }
        }
        throw DavFailures.malformed();
    }

    private Child child(EntryPath folder, DavMember member) {
        EntryPath at = folder.child(member.path().name());
        DavPath child = path.child(member.path());
        try {
            return client.kindOf(child, member) == Kind.FOLDER
                    ? new Child.Subfolder(at, new DavStore(client, child))
                    : new Child.File(new DavFile(client, child).entry(at, member));
        } catch (StorageException e) {
            return new Child.Failed(at, e);
        }
    }

    private static StorageException notAFolder() {
        return new StorageException(Code.NOT_A_FOLDER, "not a folder");
    }
}
