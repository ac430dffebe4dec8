package octa.drift.explain;

import java.util.List;
import octa.drift.column.ColumnRules;
import octa.drift.column.KnownColumns;
import octa.drift.model.Baseline;
import octa.drift.model.Variant;
import octa.schema.Schema;
import org.jspecify.annotations.Nullable;

/** The columns that every variant is compared with, and where they come from. */
public record Expectation(KnownColumns columns, ColumnRules rules, Source source) {
    public enum Source {
        /** The largest variant. */
        MAJORITY,
        /** A missing column is breaking. */
        BASELINE,
        /** The log of a Delta or Iceberg table. Its readers cannot load a file that differs, so any change is breaking. */
        TABLE
    }

    /** There is at least one variant. */
    public static Expectation of(List<Variant> variants, @Nullable Baseline baseline, @Nullable Schema declared) {
        if (baseline == null && declared != null) {
            return new Expectation(new KnownColumns(declared, false, true), ColumnRules.NONE, Source.TABLE);
        }
        KnownColumns columns = baseline == null ? variants.getFirst().shape() : baseline.columns();
        // An expected column that is empty takes its type from the largest variant that has values in it.
        for (Variant variant : variants) {
            columns = columns.completedBy(variant.shape());
        }
        return baseline == null
                ? new Expectation(columns, ColumnRules.NONE, Source.MAJORITY)
                : new Expectation(columns, baseline.rules(), Source.BASELINE);
    }

    public Schema schema() {
        return columns.schema();
    }
}
