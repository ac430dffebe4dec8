package octa.compare.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Counts any number of items, and keeps only the first few in some order. Equal items stay in the order that they came. */
public final class FirstItems<T> {
    private final int limit;
    private final Comparator<T> order;
    private final List<T> items = new ArrayList<>();
    private long count;

    public FirstItems(int limit, Comparator<T> order) {
        this.limit = limit;
        this.order = order;
    }

    public void add(T item) {
        count++;
        items.add(item);
        if (items.size() > limit + limit / 2) {
            trim();
        }
    }

    public long count() {
        return count;
    }

    public List<T> list() {
        trim();
        return List.copyOf(items);
    }

    private void trim() {
        items.sort(order);
        items.subList(Math.min(limit, items.size()), items.size()).clear();
    }
}
