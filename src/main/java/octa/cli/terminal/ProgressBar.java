package octa.cli.terminal;

import java.time.Duration;
import java.util.Optional;
import java.util.StringJoiner;
import octa.report.Words;
import octa.run.Progress;
import org.jspecify.annotations.Nullable;

/** One line that says how far a run is: files, bytes, rate and time left. */
final class ProgressBar {
    private static final int LONGEST_BAR = 30;

    private final Progress progress;

    /** When reading was first seen, and how far it was by then. Listing says nothing about the rate. */
    private long readingSince;

    private Progress.@Nullable Sample first;

    ProgressBar(Progress progress) {
        this.progress = progress;
    }

    String line(int width) {
        return line(width, System.nanoTime());
    }

    String line(int width, long nanos) {
        Optional<Progress.Outage> outage = progress.outage();
        if (outage.isPresent()) {
            return cut(Words.outage(outage.get()), width);
        }
        Progress.Sample now = progress.sample();
        if (now.filesTotal() == 0) {
            return cut("Listing: " + Words.count(now.listed(), "file"), width);
        }
        if (first == null) {
            first = now;
            readingSince = nanos;
        }
        double seconds = (nanos - readingSince) / 1e9;
        double done = now.fraction();
        var text = new StringJoiner("  ");
        text.add((int) (done * 100) + "%");
        text.add(Words.number(now.filesDone()) + "/" + Words.count(now.filesTotal(), "file"));
        if (now.bytesTotal() > 0) {
            text.add(Words.size(Math.clamp(now.bytesDone(), 0, now.bytesTotal())) + "/" + Words.size(now.bytesTotal()));
        }
        if (seconds > 0 && now.bytesDone() > first.bytesDone()) {
            text.add(Words.size((long) ((now.bytesDone() - first.bytesDone()) / seconds)) + "/s");
        }
        if (seconds > 0 && done > first.fraction()) {
            text.add(Words.time(Duration.ofMillis((long) (1000 * seconds * (1 - done) / (done - first.fraction()))))
                    + " left");
        }
        // In steps, so that the bar keeps its length while the figures change theirs.
        int cells = Math.clamp(width - text.length() - 1, 0, LONGEST_BAR) / 10 * 10;
        int full = (int) (done * cells);
        return cut((cells > 0 ? "█".repeat(full) + "░".repeat(cells - full) + " " : "") + text, width);
    }

    private static String cut(String text, int width) {
        return text.substring(0, Math.min(text.length(), width));
    }
}
