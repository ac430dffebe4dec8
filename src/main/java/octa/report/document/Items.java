package octa.report.document;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A list that a renderer may cut, and then says so. Only the items that are shown are made.
 *
 * @param noun one item, as in "and 3 more files"
 * @param total how many there are, of which {@code size} are at hand
 * @param hint tells the user of a terminal how to see the rest
 */
public record Items<T>(
        String noun, long total, int size, IntFunction<T> item, int mostOnTerminal, int mostOnPage, String hint) {
    /** A browser must lay out every line of a table. */
    private static final int PAGE_LINES = 1000;

    public static <S, T> Items<T> of(String noun, List<S> source, Function<S, T> make) {
        return new Items<>(
                noun,
                source.size(),
                source.size(),
                i -> make.apply(source.get(i)),
                Integer.MAX_VALUE,
                PAGE_LINES,
                "--limit 0 shows everything.");
    }

    public Items<T> outOf(long all) {
        return new Items<>(noun, all, size, item, mostOnTerminal, mostOnPage, hint);
    }

    public Items<T> onTerminal(int most) {
        return new Items<>(noun, total, size, item, most, mostOnPage, hint);
    }

    public Items<T> onPage(int most) {
        return new Items<>(noun, total, size, item, mostOnTerminal, most, hint);
    }

    public Items<T> withHint(String words) {
        return new Items<>(noun, total, size, item, mostOnTerminal, mostOnPage, words);
    }

    List<T> shown(Medium medium) {
        return IntStream.range(0, count(medium)).mapToObj(item).toList();
    }

    int count(Medium medium) {
        return Math.min(size, medium == Medium.TERMINAL ? mostOnTerminal : mostOnPage);
    }
}
