package octa.format.excel;

import java.io.IOException;
import octa.format.FormatException;
import octa.format.support.Refusals;
import octa.format.text.Cells;
import octa.run.CancelledException;
import org.apache.poi.hssf.record.BoolErrRecord;
import org.apache.poi.hssf.record.CellValueRecordInterface;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.LabelRecord;
import org.apache.poi.hssf.record.LabelSSTRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.record.SSTRecord;
import org.apache.poi.hssf.record.StringRecord;
import org.apache.poi.ss.usermodel.FormulaError;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet of an .xls file. */
final class XlsRows implements Spreadsheet.Rows {
    private final XlsBook.Records records;
    private final SSTRecord strings;
    private final CellFormats formats;
    private final boolean from1904;
    private final RowBuilder cells;
    /** The first cell of the next row, once it has been read. */
    private @Nullable CellValueRecordInterface ahead;

    XlsRows(XlsBook.Records records, SSTRecord strings, CellFormats formats, boolean from1904, RowBuilder cells) {
        this.records = records;
        this.strings = strings;
        this.formats = formats;
        this.from1904 = from1904;
        this.cells = cells;
    }

    @Override
    public boolean next(Cells row) throws IOException {
        try {
            CellValueRecordInterface cell = ahead == null ? nextCell() : ahead;
            if (cell == null) {
                return false;
            }
            int index = cell.getRow();
            cells.start(row, index + 1L);
            for (; cell != null && cell.getRow() == index; cell = nextCell()) {
                add(cell);
            }
            if (cell != null && cell.getRow() < index) {
                throw Refusals.unsupported("its rows are stored out of order");
            }
            ahead = cell;
            return true;
        } catch (CancelledException e) {
            throw e;
        } catch (RuntimeException e) {
            throw XlsBook.explain(e);
        }
    }

    private @Nullable CellValueRecordInterface nextCell() throws FormatException {
        for (var record = records.next(); record != null; record = records.next()) {
            if (record instanceof CellValueRecordInterface cell) {
                return cell;
            }
        }
        return null;
    }

    private void add(CellValueRecordInterface cell) throws FormatException {
        int column = cell.getColumn();
        switch (cell) {
            case NumberRecord number -> number(cell, number.getValue());
            case LabelSSTRecord shared ->
                cells.text(column, strings.getString(shared.getSSTIndex()).getString());
            case LabelRecord label -> cells.text(column, label.getValue());
            case BoolErrRecord flag when flag.isBoolean() -> cells.bool(column, flag.getBooleanValue());
            case BoolErrRecord error -> error(column, error.getErrorValue());
            case FormulaRecord formula -> formula(formula);
            default -> {}
        }
    }

    private void formula(FormulaRecord formula) throws FormatException {
        int column = formula.getColumn();
        switch (formula.getCachedResultTypeEnum()) {
            case NUMERIC -> number(formula, formula.getValue());
            case BOOLEAN -> cells.bool(column, formula.getCachedBooleanValue());
            case ERROR -> error(column, formula.getCachedErrorValue());
            default -> cells.text(column, formula.hasCachedResultString() ? savedText() : "");
        }
    }

    /** A formula's text is in a record of its own, before the next cell. */
    private String savedText() throws FormatException {
        var record = records.next();
        while (record != null && !(record instanceof CellValueRecordInterface)) {
            if (record instanceof StringRecord text) {
                return text.getString();
            }
            record = records.next();
        }
        throw Refusals.corrupt("a formula's text is missing");
    }

    private void number(CellValueRecordInterface cell, double value) throws FormatException {
        cells.number(cell.getColumn(), Double.toString(value), formats.of(cell.getXFIndex()), from1904);
    }

    private void error(int column, int code) throws FormatException {
        cells.text(column, FormulaError.forInt(code).getString());
    }

    @Override
    public void close() {}
}
