package octa.compare.side;

import java.util.Arrays;
import java.util.List;
import octa.storage.filter.Filter;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/** Finds the one folder that holds all of a list or an archive, apart from what the filters leave out. */
final class TopFolder {
    private final Filter excludes;
    private final Filter includes;
    private final boolean isArchive;
    private @Nullable EntryPath ofAll;
    private @Nullable EntryPath ofAdmitted;

    TopFolder(Filter filter, boolean isArchive) {
        this.excludes = Filter.of(List.of(), filter.excludePatterns());
        this.includes = Filter.of(filter.includePatterns(), List.of());
        this.isArchive = isArchive;
    }

    void note(EntryPath path) {
        EntryPath top = path.topFolder();
        ofAll = common(ofAll, top);
        if (EntryPath.ROOT.equals(ofAdmitted) || !excludes.admits(path)) {
            return;
        }
        if (includes.admits(without(top, path))) {
            ofAdmitted = common(ofAdmitted, top);
        } else if (includes.admits(path)) {
            // A pattern names the top folder, so it is part of the paths.
            ofAdmitted = EntryPath.ROOT;
        }
    }

    /** Whether no further path can lead to a top folder. */
    boolean isRuledOut() {
        return !isArchive && EntryPath.ROOT.equals(ofAdmitted);
    }

    @Nullable
    EntryPath found() {
        EntryPath top = isArchive && !EntryPath.ROOT.equals(ofAll) ? ofAll : ofAdmitted;
        return top == null || top.isRoot() ? null : top;
    }

    /** A path outside the folder stays as it is, and the filters then leave it out. */
    static EntryPath without(@Nullable EntryPath top, EntryPath path) {
        if (top == null || top.isRoot() || !path.topFolder().equals(top)) {
            return path;
        }
        byte[] bytes = path.toBytes();
        return EntryPath.of(Arrays.copyOfRange(bytes, top.toBytes().length + 1, bytes.length));
    }

    private static EntryPath common(@Nullable EntryPath known, EntryPath top) {
        return known == null || known.equals(top) ? top : EntryPath.ROOT;
    }
}
