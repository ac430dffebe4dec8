package octa.hash;

import org.jspecify.annotations.Nullable;

/**
 * Neighbouring subtrees, joined as they come, in memory that grows with the logarithm of their number. All but the last
 * must cover the same power-of-two number of chunks. It is immutable, so copies that agree so far share one.
 */
public final class Subtrees {
    private final @Nullable Subtrees earlier;
    private final Subtree last;
    private final long covered;

    private Subtrees(@Nullable Subtrees earlier, Subtree last, long covered) {
        this.earlier = earlier;
        this.last = last;
        this.covered = covered;
    }

    /** {@code earlier} is null at the start. */
    public static Subtrees append(@Nullable Subtrees earlier, Subtree next) {
        Subtrees left = earlier;
        Subtree right = next;
        long covered = 1;
        for (; left != null && left.covered == covered; left = left.earlier) {
            right = Subtree.parent(left.last.chainingValue(), right.chainingValue());
            covered *= 2;
        }
        return new Subtrees(left, right, covered);
    }

    public Subtree join() {
        Subtree right = last;
        for (Subtrees left = earlier; left != null; left = left.earlier) {
            right = Subtree.parent(left.last.chainingValue(), right.chainingValue());
        }
        return right;
    }
}
