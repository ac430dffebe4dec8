package octa.report.compare;

import java.util.List;
import octa.compare.model.Comparison;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.error.OctaException;
import octa.report.Output;
import octa.run.Warning;
import octa.storage.model.EntryPath;

/** What to copy again: the first folder's files, in its own spelling, for a copy tool. */
record ComparePaths(char separator, Output out) implements CompareReport {
    @Override
    public void start(List<String> labels) {}

    @Override
    public void row(Row row) {
        if (!(row.copies().getFirst() instanceof Copy.Listed first)) {
            return;
        }
        EntryPath path = first.entry().path();
        String text = path.toString();
        if (separator == '\n' && (text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0)) {
            throw new OctaException(text + ": a name with a line break cannot be listed by -f paths; use -f paths0");
        }
        if (text.indexOf('\0') >= 0) {
            throw new OctaException(text + ": a name with a NUL cannot be listed as a path; use -f jsonl");
        }
        if (out.isTerminal()) {
            out.data(text);
        } else {
            out.write(path.toBytes());
        }
        out.write(separator);
    }

    @Override
    public void idle() {
        out.flush();
    }

    @Override
    public void finish(Comparison result, List<Warning> warnings) {}
}
