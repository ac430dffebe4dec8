package octa.compare.pair;

import com.google.common.collect.Iterables;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import octa.run.Run;
import octa.storage.io.Spool;
import octa.storage.listing.Codecs;
import octa.storage.model.EntryPath;

/** Finds paths that differ only in case. Only those with a capital are sorted; the others are already in order. */
public final class CaseTwins implements AutoCloseable {
    private record Folded(EntryPath lower, EntryPath path) {}

    /** More than a run shows of one kind of warning. */
    private static final int MOST = 100;

    private static final Comparator<Folded> ORDER =
            Comparator.comparing(Folded::lower).thenComparing(Folded::path);

    private final Spool<Folded> withCapitals = new Spool<>(ORDER, new Spool.Codec<>() {
        @Override
        public void write(DataOutput out, Folded folded) throws IOException {
            Codecs.PATH.write(out, folded.path());
        }

        @Override
        public Folded read(DataInput in) throws IOException {
            return fold(Codecs.PATH.read(in));
        }
    });

    private boolean anyWithoutCapitals;

    public void add(EntryPath path) {
        Folded folded = fold(path);
        if (folded.lower().equals(path)) {
            anyWithoutCapitals = true;
        } else {
            withCapitals.add(folded);
        }
    }

    /** A message for each path that has an earlier twin. {@code pairs} are those whose paths were added. */
    public List<String> messages(Iterable<Pair> pairs, Run run) {
        List<String> messages = new ArrayList<>();
        Iterable<Folded> withoutCapitals = anyWithoutCapitals && !withCapitals.isEmpty()
                ? Iterables.filter(
                        Iterables.transform(pairs, pair -> fold(pair.path())),
                        it -> it.lower().equals(it.path()))
                : List.of();
        Folded first = null;
        for (Folded next : Iterables.mergeSorted(List.of(withCapitals, withoutCapitals), ORDER)) {
            run.checkCancelled();
            if (first == null || !first.lower().equals(next.lower())) {
                first = next;
            } else if (messages.size() < MOST) {
                messages.add(
                        first.path() + " and " + next.path() + " differ only in case, and count as different files");
            }
        }
        return messages;
    }

    /** A name that is not UTF-8 has no case. */
    private static Folded fold(EntryPath path) {
        String text = path.toString();
        String lower = text.toLowerCase(Locale.ROOT);
        return new Folded(lower.equals(text) || !path.isUtf8() ? path : EntryPath.of(lower), path);
    }

    @Override
    public void close() {
        withCapitals.close();
    }
}
