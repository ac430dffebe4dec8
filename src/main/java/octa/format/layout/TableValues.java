package octa.format.layout;

import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import octa.format.BatchConsumer;
import octa.format.TextSettings;
import octa.format.text.Cells;
import octa.format.text.MemoryBudget;

/**
 * Turns the rows of a delimited file or a sheet into batches of text.
 *
 * @param width how many columns {@link TextTable} found in the same rows
 * @param firstCell the place in a row of the first column, from 0
 */
public record TableValues(TableKind kind, TextSettings settings, int width, int firstCell) {
    /** Returns false at a row that has a value beyond the last column. */
    public boolean read(Cells.Source source, MemoryBudget budget, BatchConsumer consumer) throws IOException {
        Omission.Listener omissions =
                (row, why) -> consumer.leftOut(kind.unit() + " " + row.line(), why.option, content(row));
        var rows = new BodyRows(source, kind, settings, true, budget, omissions);
        var batches = new TextBatches(width, firstCell, settings.nullValues(), consumer);
        long empty = 0;
        for (Cells row = rows.next(); row != null; row = rows.next()) {
            if (row.count() > firstCell + width && row.extent() > firstCell + width) {
                return false;
            }
            empty = row.extent() == 0 ? empty + 1 : 0;
            batches.add(row);
        }
        batches.flush();
        if (empty > 0 && width > 1 && settings.footerRows() == null) {
            consumer.endsInEmptyRows(empty);
        }
        return true;
    }

    /** Each cell has its length before it, so that no two rows give the same text. */
    public static String content(Cells row) {
        return IntStream.range(0, row.extent())
                .mapToObj(row::wholeText)
                .map(text -> text.length() + ":" + text)
                .collect(Collectors.joining());
    }
}
