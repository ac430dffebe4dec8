package octa.data.cause;

import java.util.IdentityHashMap;
import java.util.List;
import octa.data.cell.CellKind;
import octa.data.cell.CellValue;

/** Where the values of one column lie among the rows that only one side has. */
public final class Spread {
    private static final int FEW = 3;

    /** Its different values, each as it is shown, while they are few. */
    private final IdentityHashMap<CellValue, String> values = new IdentityHashMap<>(FEW + 1);

    private int kinds;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    /** Returns true for a value that is new and still one of few. The caller then gives it to {@link #keep}. */
    public boolean add(CellValue cell) {
        kinds |= 1 << cell.kind;
        min = Math.min(min, cell.word);
        max = Math.max(max, cell.word);
        return isNews(cell);
    }

    private boolean isNews(CellValue cell) {
        return values.size() <= FEW && values.keySet().stream().noneMatch(cell::isSame);
    }

    public void keep(CellValue cell, String shown) {
        values.put(cell.copy(), shown);
    }

    public void add(Spread other) {
        kinds |= other.kinds;
        min = Math.min(min, other.min);
        max = Math.max(max, other.max);
        other.values.forEach((cell, shown) -> {
            if (isNews(cell)) {
                values.put(cell, shown);
            }
        });
    }

    /** Empty if there are more than a few. */
    public List<String> few() {
        return values.size() > FEW
                ? List.of()
                : values.values().stream().sorted().toList();
    }

    /** The kind of all its cells, if they are all whole numbers or all timestamps; otherwise that of null. */
    int orderedKind() {
        return kinds == 1 << CellKind.INTEGER
                ? CellKind.INTEGER
                : kinds == 1 << CellKind.TIMESTAMP ? CellKind.TIMESTAMP : CellKind.NULL;
    }

    long min() {
        return min;
    }

    long max() {
        return max;
    }
}
