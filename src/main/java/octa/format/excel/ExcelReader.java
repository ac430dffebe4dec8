package octa.format.excel;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import octa.format.BatchConsumer;
import octa.format.FileSchema;
import octa.format.ReadOptions;
import octa.format.RowReader;
import octa.run.Run;
import octa.storage.io.RangeFile;

/** Reads one sheet of a workbook, and infers its columns from every row. */
@Singleton
public final class ExcelReader implements RowReader {
    @Override
    public String name() {
        return "Excel";
    }

    @Override
    public List<String> extensions() {
        return List.of("xlsx", "xlsm", "xls", "ods");
    }

    @Override
    public boolean recognises(byte[] head) {
        return head.length >= 4 && head[0] == 'P' && head[1] == 'K' && head[2] == 3 && head[3] == 4;
    }

    @Override
    public FileSchema read(RangeFile file, ReadOptions options, Run run) throws IOException {
        return new WorkbookFile(file, options, run).columns();
    }

    @Override
    public void readBatches(RangeFile file, FileSchema schema, ReadOptions options, BatchConsumer rows, Run run)
            throws IOException {
        new WorkbookFile(file, options, run).rows((FileSchema.Inferred) schema, rows);
    }
}
