package octa.drift;

import java.util.ArrayList;
import java.util.List;
import octa.format.FileSchema;
import octa.schema.ColumnKey;

/** The way from a table's columns down to one column, field or list element. */
record ColumnPath(List<ColumnKey> steps) {
    static final ColumnPath ROOT = new ColumnPath(List.of());
    static final ColumnKey ELEMENT = new ColumnKey(FileSchema.Values.ELEMENT, 0);

    ColumnPath then(ColumnKey step) {
        List<ColumnKey> longer = new ArrayList<>(steps);
        longer.add(step);
        return new ColumnPath(longer);
    }

    /** As a reader's {@link FileSchema.Values} takes it. */
    List<String> names() {
        return steps.stream().map(ColumnKey::name).toList();
    }

    String topLevel() {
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
