package octa.report.compare;

import java.util.List;
import java.util.Set;
import octa.compare.model.Comparison;
import octa.compare.model.RowSelection;
import octa.compare.model.RowSink;
import octa.compare.model.Status;
import octa.error.OctaException;
import octa.report.Output;
import octa.report.OutputFormat;
import octa.report.Style;
import octa.run.Warning;

/** Writes a comparison in one format: its rows as they come, and the rest at the end. */
public interface CompareReport extends RowSink {
    void finish(Comparison result, List<Warning> warnings);

    static CompareReport of(OutputFormat format, Output out, Style style) {
        return switch (format) {
            case TABLE -> new CompareTable(out, style);
            case TSV, CSV, JSONL -> new CompareLines(format, out);
            case HTML -> new CompareHtml(out);
            case JSON -> new CompareJson(out);
            case PATHS -> new ComparePaths('\n', out);
            case JUNIT -> throw new OctaException("a comparison has no format " + format);
            case PATHS0 -> new ComparePaths('\0', out);
        };
    }

    /** What a format shows of the statuses that were named, if any were. */
    static RowSelection selection(OutputFormat format, List<String> named, int limit) {
        Set<Status> statuses = Status.parse(named);
        boolean paths = format == OutputFormat.PATHS || format == OutputFormat.PATHS0;
        boolean table = format == OutputFormat.TABLE;
        if (paths || (table && named.isEmpty())) {
            statuses.remove(Status.SAME);
        }
        return new RowSelection(statuses, limit, !paths && !table && format != OutputFormat.HTML);
    }
}
