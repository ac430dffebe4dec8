package octa.format.layout;

/** How a table's rows are stored. */
public sealed interface TableKind {
    /** What messages call a row. */
    String unit();

    /** Every line has to have the header's cells. {@code delimiter} is its name in messages. */
    record Delimited(String delimiter, boolean decimalCommaFirst) implements TableKind {
        @Override
        public String unit() {
            return "line";
        }
    }

    /** A row has just the cells that were filled in, and the table may start in any column. */
    record Sheet() implements TableKind {
        @Override
        public String unit() {
            return "row";
        }
    }
}
