package octa.backend.webdav;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import octa.storage.spi.Child;
import octa.storage.spi.Store;

/** One path on a WebDAV server: a location, or a folder found under one. */
record DavStore(DavClient client, DavPath path) implements Store.Tree, Store.Directory {
    @Override
    public CanonicalLocation place() {
        return client.place(path);
    }

    @Override
    public Entry asFile() throws StorageException {
        DavMember self = client.describe(path);
        if (self.isFolder()) {
            throw new StorageException(Code.NOT_A_FILE, "not a file");
        }
        return new DavFile(client, path).entry(EntryPath.of(path.name()), self);
    }

    @Override
    public Directory root() throws StorageException {
        if (!client.describe(path).isFolder()) {
            throw notAFolder();
        }
        return this;
    }

    @Override
    public List<Child> children(EntryPath at) throws StorageException {
        List<DavMember> members = client.list(path);
        DavPath self = ownPathIn(members);
        List<Child> children = new ArrayList<>();
        for (DavMember member : members) {
            if (!member.path().equals(self)) {
                children.add(child(at.child(member.path().name()), member));
            } else if (!member.orFail().isFolder()) {
                // A failure here, such as 507, means that members were left out.
                throw notAFolder();
            }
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

    private Child child(EntryPath at, DavMember member) throws StorageException {
        if (!member.path().hasPlainName()) {
            throw DavFailures.malformed();
        }
        if (member.failed()) {
            return new Child.Failed(at, DavFailures.ofStatus(member.status()));
        }
        DavPath child = path.child(member.path());
        return member.isFolder()
                ? new Child.Subfolder(at, new DavStore(client, child))
                : new Child.File(new DavFile(client, child).entry(at, member));
    }

    private static StorageException notAFolder() {
        return new StorageException(Code.NOT_A_FOLDER, "not a folder");
    }
}
