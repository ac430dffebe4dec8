package octa.report.compare;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import octa.compare.model.Comparison;
import octa.compare.model.RowSelection;
import octa.compare.model.RowSink;
import octa.compare.model.Status;
import octa.report.Destination;
import octa.report.OutputFormat;
import octa.run.Warning;

/** Writes a comparison in one format: its rows as they come, and the rest at the end. */
public interface CompareReport extends RowSink {
    List<OutputFormat> FORMATS = OutputFormat.commonAnd(OutputFormat.PATHS, OutputFormat.PATHS0);

    void finish(Comparison result, List<Warning> warnings);

    static CompareReport of(Destination to) {
        return switch (to.format()) {
            case TABLE, HTML, JUNIT -> new CompareDocument(to);
            case TSV, CSV, JSONL -> new CompareLines(to.format(), to.out());
            case JSON -> new CompareJson(to);
            case PATHS -> new ComparePaths('\n', to.out());
            case PATHS0 -> new ComparePaths('\0', to.out());
            default -> throw new IllegalArgumentException("not one of FORMATS: " + to.format());
        };
    }

    /** What a format shows of the statuses that were named, if any were. */
    static RowSelection selection(OutputFormat format, List<String> named, int limit) {
        Set<Status> statuses = Status.parse(named);
        boolean paths = format == OutputFormat.PATHS || format == OutputFormat.PATHS0;
        if (paths || (format == OutputFormat.TABLE && named.isEmpty())) {
            statuses.remove(Status.SAME);
        }
        boolean hashes = EnumSet.of(OutputFormat.TSV, OutputFormat.CSV, OutputFormat.JSON, OutputFormat.JSONL)
                .contains(format);
        return new RowSelection(statuses, limit, hashes);
    }
}
