package octa.storage.filter;

import java.text.Normalizer;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import octa.storage.model.EntryPath;

/** Which paths of a folder count. Both Unicode spellings of a name get the same answer. */
public final class Filter {
    public static final Filter NONE = new Filter(List.of(), List.of(), Set.of());

    /** A file must match one pattern of each list. */
    private final List<List<Glob>> includes;

    private final List<Glob> excludes;
    private final Set<EntryPath> hidden;

    private Filter(List<List<Glob>> includes, List<Glob> excludes, Set<EntryPath> hidden) {
        this.includes = includes;
        this.excludes = excludes;
        this.hidden = hidden;
    }

    public static Filter of(List<String> include, List<String> exclude) {
        if (include.isEmpty() && exclude.isEmpty()) {
            return NONE;
        }
        List<Glob> globs = include.stream().map(Glob::new).toList();
        return new Filter(
                globs.isEmpty() ? List.of() : List.of(globs),
                exclude.stream().map(Glob::new).toList(),
                Set.of());
    }

    /** Admits what both filters admit. */
    public Filter and(Filter other) {
        return new Filter(
                Stream.concat(includes.stream(), other.includes.stream()).toList(),
                Stream.concat(excludes.stream(), other.excludes.stream()).toList(),
                Stream.concat(hidden.stream(), other.hidden.stream()).collect(Collectors.toUnmodifiableSet()));
    }

    /** Also leaves out one exact file. */
    public Filter without(EntryPath file) {
        return and(new Filter(List.of(), List.of(), Set.of(file)));
    }

    public boolean hasPatterns() {
        return !includes.isEmpty() || !excludes.isEmpty();
    }

    public List<String> includePatterns() {
        return includes.stream().flatMap(List::stream).map(Glob::pattern).toList();
    }

    public List<String> excludePatterns() {
        return excludes.stream().map(Glob::pattern).toList();
    }

    public List<String> includesMatching(EntryPath file) {
        String[] names = names(file);
        return includes.stream()
                .flatMap(List::stream)
                .filter(glob -> glob.covers(names, false))
                .map(Glob::pattern)
                .toList();
    }

    /** Whether {@link #without} named this file. */
    public boolean hides(EntryPath file) {
        return !hidden.isEmpty() && hidden.contains(file);
    }

    public boolean admits(EntryPath file) {
        if (hides(file)) {
            return false;
        }
        if (!hasPatterns()) {
            return true;
        }
        String[] names = names(file);
        return passes(glob -> glob.covers(names, false), glob -> glob.covers(names, false));
    }

    /** Whether anything inside the folder could be admitted. */
    public boolean enters(EntryPath folder) {
        if (!hasPatterns()) {
            return true;
        }
        String[] names = names(folder);
        return passes(glob -> glob.mayCoverInside(names), glob -> glob.covers(names, true));
    }

    private boolean passes(Predicate<Glob> included, Predicate<Glob> excluded) {
        return excludes.stream().noneMatch(excluded)
                && includes.stream().allMatch(globs -> globs.stream().anyMatch(included));
    }

    private static String[] names(EntryPath path) {
        return path.normalized(Normalizer.Form.NFC).toString().split("/", -1);
    }
}
