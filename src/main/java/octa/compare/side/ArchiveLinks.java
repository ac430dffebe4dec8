package octa.compare.side;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import octa.error.OctaException;
import octa.run.Run;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.spi.Child;
import org.jspecify.annotations.Nullable;

/** Follows the symbolic links of an archive. One that does not lead to a file inside it is dangling. */
final class ArchiveLinks {
    private static final int MAX_LINKS = 100_000;
    private static final int MAX_PATHS_OF_A_FILE = 10_000;
    private static final int MAX_CHAIN = 40;

    private final Root root;
    private final Run run;
    private final Map<EntryPath, List<Child.DanglingLink>> byTarget = new HashMap<>();
    private final Set<Child.DanglingLink> unused = new LinkedHashSet<>();

    ArchiveLinks(Root root, Run run) {
        this.root = root;
        this.run = run;
    }

    void add(Entry entry) {
        var link = new Child.DanglingLink(entry.path(), ((Content.Link) entry.content()).target());
        EntryPath target = resolve(link);
        if (target != null && (target.isRoot() || isAtOrUnder(link.path(), target))) {
            run.warn("link-cycle", root.folder().nameOf(link.path()) + " leads back to itself, and was left out");
            return;
        }
        if (unused.size() == MAX_LINKS) {
            throw tooMany("it holds more than 100,000 links");
        }
        unused.add(link);
        if (target != null) {
            byTarget.computeIfAbsent(target, _ -> new ArrayList<>()).add(link);
        }
    }

    /** Null if the link leaves the archive, or has a {@code ..} after a name that could itself be a link. */
    private static @Nullable EntryPath resolve(Child.DanglingLink link) {
        if (link.target().startsWith("/")) {
            return null;
        }
        EntryPath at = link.path().parent();
        boolean descended = false;
        for (String name : link.target().split("/", -1)) {
            if (name.equals("..")) {
                if (descended || at.isRoot()) {
                    return null;
                }
                at = at.parent();
            } else if (!name.isEmpty() && !name.equals(".")) {
                at = at.child(name);
                descended = true;
            }
        }
        return at;
    }

    /** The paths under which links show a file again. */
    List<EntryPath> otherPathsOf(EntryPath file) {
        List<EntryPath> found = new ArrayList<>();
        if (!byTarget.isEmpty()) {
            collect(file, new ArrayList<>(), found);
        }
        return found;
    }

    /** {@code passed} holds the targets that led here. A link inside one of them would close a cycle. */
    private void collect(EntryPath path, List<EntryPath> passed, List<EntryPath> found) {
        for (EntryPath target : path.withAncestors()) {
            for (Child.DanglingLink link : byTarget.getOrDefault(target, List.of())) {
                if (passed.stream().anyMatch(earlier -> isAtOrUnder(link.path(), earlier))) {
                    continue;
                }
                if (found.size() == MAX_PATHS_OF_A_FILE || passed.size() == MAX_CHAIN) {
                    throw tooMany("its links give one file more than 10,000 paths, or form a chain of more than 40");
                }
                byte[] whole = path.toBytes();
                int end = target.toBytes().length;
                EntryPath other = end == whole.length
                        ? link.path()
                        : link.path().child(Arrays.copyOfRange(whole, end + 1, whole.length));
                unused.remove(link);
                found.add(other);
                passed.add(target);
                collect(other, passed, found);
                passed.removeLast();
            }
        }
    }

    private static boolean isAtOrUnder(EntryPath path, EntryPath folder) {
        return path.equals(folder) || path.startsWith(folder.asPrefix());
    }

    /** Known once every file has been through {@link #otherPathsOf}. */
    Set<Child.DanglingLink> dangling() {
        return unused;
    }

    private OctaException tooMany(String reason) {
        return new OctaException(root.folder().location() + ": " + reason + "; use --links compare or --links skip");
    }
}
