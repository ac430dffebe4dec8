package octa.storage.listing;

import octa.storage.filter.PathList;
import octa.storage.filter.PathRange;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/**
 * The part of a folder that a listing looks at. Unlike what a filter leaves out, the rest is not counted.
 *
 * @param folder the root, or the one subfolder to list
 * @param paths null for all
 */
public record ListScope(
        EntryPath folder, PathRange range, @Nullable PathList paths) {
    public static final ListScope ALL = new ListScope(EntryPath.ROOT, PathRange.ALL, null);

    boolean hasFile(EntryPath file) {
        return (folder.isRoot() || file.startsWith(folder.asPrefix()))
                && (paths == null || paths.contains(file))
                && range.containsSpellingOf(file);
    }

    boolean leadsInto(EntryPath subfolder) {
        EntryPath prefix = subfolder.asPrefix();
        return (prefix.startsWith(folder.asPrefix()) || folder.asPrefix().startsWith(prefix))
                && (paths == null || paths.leadsInto(subfolder))
                && range.mayContainSpellingFrom(prefix);
    }

    /** For a name that could be a file or a folder. */
    boolean touches(EntryPath path) {
        return hasFile(path) || leadsInto(path);
    }
}
