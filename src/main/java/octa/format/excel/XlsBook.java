package octa.format.excel;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import octa.format.FormatException;
import octa.format.excel.CellFormats.Kind;
import octa.format.support.Limits;
import octa.format.support.Refusals;
import octa.format.text.MemoryBudget;
import octa.run.Run;
import octa.storage.io.RangeFile;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.hssf.OldExcelFormatException;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.BoundSheetRecord;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.ExtendedFormatRecord;
import org.apache.poi.hssf.record.FormatRecord;
import org.apache.poi.hssf.record.RecordFactoryInputStream;
import org.apache.poi.hssf.record.SSTRecord;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.jspecify.annotations.Nullable;

/** An .xls file of Excel 97 or later, as POI's stream of records. The file is held in memory, and its cells are not. */
final class XlsBook implements Spreadsheet {
    /** The file, POI's copy of it, and its shared strings. */
    private static final int BYTES_HELD = 4;

    private static final int SECTOR = 512;

    /** A sheet of cells, and how many parts of the stream come before it. */
    private record Sheet(Tab tab, int part) {}

    private final POIFSFileSystem container;
    private final RowBuilder cells;
    private final Run run;
    private final List<Sheet> sheets = new ArrayList<>();
    private final List<Kind> styles = new ArrayList<>();
    private SSTRecord strings = new SSTRecord();
    private boolean from1904;

    private XlsBook(POIFSFileSystem container, RowBuilder cells, Run run) {
        this.container = container;
        this.cells = cells;
        this.run = run;
    }

    static Spreadsheet open(RangeFile file, RowBuilder cells, MemoryBudget budget, Run run) throws IOException {
        budget.charge(BYTES_HELD * file.size());
        byte[] bytes = file.read(0, Limits.bytes(file.size(), "workbook"));
        if (!NotAWorkbook.isCompoundFile(bytes)) {
            throw Refusals.misnamed("an .xls workbook", bytes);
        }
        checkLength(bytes);
        try {
            var book = new XlsBook(new POIFSFileSystem(new ByteArrayInputStream(bytes)), cells, run);
            if (book.container.getRoot().hasEntryCaseInsensitive("EncryptedPackage")) {
                throw NotAWorkbook.encrypted();
            }
            book.readDirectory();
            return book;
        } catch (IOException | RuntimeException e) {
            run.checkCancelled();
            throw explain(e);
        }
    }

    /** POI allocates for as many sectors as the header declares. Each sector of its table stands for 128 or 1,024. */
    private static void checkLength(byte[] bytes) throws FormatException {
        ByteBuffer header = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        long sector = bytes.length >= SECTOR && header.getChar(30) == 12 ? 4096 : SECTOR;
        if (bytes.length < SECTOR
                || (Integer.toUnsignedLong(header.getInt(44)) - 2) * (sector / 4) * sector > bytes.length) {
            throw Refusals.truncated("the workbook is shorter than its header says");
        }
    }

    static FormatException explain(Exception failure) {
        return switch (failure) {
            case FormatException own -> own;
            case EncryptedDocumentException _ -> NotAWorkbook.encrypted();
            case OldExcelFormatException _ -> Refusals.unsupported("a workbook of Excel 95 or earlier");
            default -> new FormatException(FormatException.Code.CORRUPT, "corrupt: the workbook is damaged", failure);
        };
    }

    /** The stream has a part for the whole workbook, and then one for each sheet. */
    private void readDirectory() throws IOException {
        var bound = new ArrayList<BoundSheetRecord>();
        var types = new ArrayList<Integer>();
        Map<Integer, Kind> custom = new HashMap<>();
        var records = new Records();
        while (records.nextPart()) {
            types.add(records.type);
            for (var record = records.next(); record != null; record = records.next()) {
                switch (record) {
                    case BoundSheetRecord sheet -> bound.add(sheet);
                    case SSTRecord shared -> strings = shared;
                    case DateWindow1904Record window -> from1904 = window.getWindowing() == 1;
                    case FormatRecord format ->
                        custom.put(format.getIndexCode(), CellFormats.kind(format.getFormatString()));
                    case ExtendedFormatRecord style -> {
                        int format = style.getFormatIndex();
                        styles.add(custom.getOrDefault(format, CellFormats.builtIn(format)));
                    }
                    default -> {}
                }
            }
        }
        for (BoundSheetRecord sheet : bound) {
            int part = 1
                    + (int) bound.stream()
                            .filter(other -> other.getPositionOfBof() < sheet.getPositionOfBof())
                            .count();
            if (part >= types.size()) {
                throw Refusals.truncated("one of its sheets is missing");
            }
            if (types.get(part) == BOFRecord.TYPE_WORKSHEET) {
                sheets.add(new Sheet(new Tab(sheet.getSheetname(), sheet.isHidden() || sheet.isVeryHidden()), part));
            }
        }
    }

    @Override
    public List<Tab> tabs() {
        return sheets.stream().map(Sheet::tab).toList();
    }

    @Override
    public Rows rows(int tab) throws IOException {
        var records = new Records();
        for (int part = 0; part <= sheets.get(tab).part(); part++) {
            records.nextPart();
        }
        return new XlsRows(records, strings, new CellFormats(styles), from1904, cells);
    }

    @Override
    public void close() throws IOException {
        container.close();
    }

    /** The records of each part in turn, without those of a chart inside it. */
    final class Records {
        private final RecordFactoryInputStream in;
        private int depth;
        private int type;

        private Records() throws IOException {
            String name = HSSFWorkbook.getWorkbookDirEntryName(container.getRoot());
            in = new RecordFactoryInputStream(container.createDocumentInputStream(name), false);
        }

        private boolean nextPart() throws FormatException {
            while (depth > 0) {
                next();
            }
            if (in.nextRecord() instanceof BOFRecord start) {
                type = start.getType();
                depth = 1;
            }
            return depth > 0;
        }

        /** Null at the end of the part. */
        org.apache.poi.hssf.record.@Nullable Record next() throws FormatException {
            run.checkCancelled();
            while (depth > 0) {
                var record = in.nextRecord();
                switch (record) {
                    case null -> throw Refusals.truncated("a sheet has no end");
                    case BOFRecord _ -> depth++;
                    case EOFRecord _ -> depth--;
                    default -> {
                        if (depth == 1) {
                            return record;
                        }
                    }
                }
            }
            return null;
        }
    }
}
