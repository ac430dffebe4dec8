package octa.drift.column;

import java.util.ArrayList;
import java.util.List;
import octa.format.FileSchema;
import octa.schema.ColumnKey;

/** The path to a column, a nested field or a list's element. */
public record ColumnPath(List<ColumnKey> steps) {
    public static final ColumnPath ROOT = new ColumnPath(List.of());
    public static final ColumnKey ELEMENT = new ColumnKey(FileSchema.Values.ELEMENT, 0);

    public ColumnPath then(ColumnKey step) {
        List<ColumnKey> longer = new ArrayList<>(steps);
        longer.add(step);
        return new ColumnPath(longer);
    }

    /** The path in the form that {@link FileSchema.Values} takes. */
    public List<String> names() {
        return steps.stream().map(ColumnKey::name).toList();
    }

    public ColumnPath parent() {
        return new ColumnPath(steps.subList(0, steps.size() - 1));
    }

    public String name() {
        return steps.getLast().name();
    }

    public String topLevel() {
        return steps.getFirst().name();
    }

    /** As in {@code items[].price}. */
    @Override
    public String toString() {
        var text = new StringBuilder();
        for (int i = 0; i < steps.size(); i++) {
            ColumnKey step = steps.get(i);
            text.append(step.equals(ELEMENT) ? "[]" : (i == 0 ? "" : ".") + step.name());
        }
        return text.toString();
    }
}
