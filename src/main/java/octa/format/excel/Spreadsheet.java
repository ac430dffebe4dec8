package octa.format.excel;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import octa.format.text.Cells;

/** An open workbook of any format. */
interface Spreadsheet extends Closeable {
    record Tab(String name, boolean hidden) {}

    /** Each cell is the text of its value, as {@link RowBuilder} spells it. A formula's is the one last saved. */
    interface Rows extends Cells.Source, Closeable {}

    /** The sheets of cells, in order. A chart is not one. */
    List<Tab> tabs();

    Rows rows(int tab) throws IOException;
}
