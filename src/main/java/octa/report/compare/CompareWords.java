package octa.report.compare;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import octa.compare.model.CompareScope;
import octa.compare.model.Comparison;
import octa.report.ScopeWords;
import octa.report.Words;

/** A comparison in words, for the table, the page and the summary line. The text is not escaped. */
public final class CompareWords {
    private CompareWords() {}

    public static String verdict(Comparison result) {
        Comparison.Counts rows = result.summary().rows();
        if (result.identical()) {
            CompareScope scope = result.scope();
            boolean all = scope.common().leftOut() == 0 && scope.files() == null && scope.after() == null;
            if (result.summary().extra() == 0) {
                return all ? "The folders match" : "The checked files match";
            }
            return (all ? "Every file of " : "Every checked file of ")
                    + result.labels().getFirst() + " has a matching copy";
        }
        if (result.complete()) {
            return "The folders differ";
        }
        if (rows.different() + rows.missing() > 0) {
            return "The folders differ, and the check is incomplete";
        }
        return "The check is incomplete";
    }

    /** The verdict, its counts and its scope, as one line. */
    public static String summary(Comparison result) {
        String limits = limits(result);
        return verdict(result) + ": " + counts(result) + (limits.isEmpty() ? "" : " (scope: " + limits + ")")
                + "; read " + Words.size(result.summary().bytesRead());
    }

    /** "1 different, 2 only in old, 14 same", and what a reader must know to trust that. */
    static String counts(Comparison result) {
        Comparison.Summary summary = result.summary();
        var text = new StringJoiner("; ");
        text.add(summary.rows().total() == 0 ? "no files" : counts(summary.rows(), missing(result)));
        if (summary.checksums() != null) {
            text.add(Words.number(summary.checksums().rows()) + " by stored checksum, "
                    + Words.size(summary.checksums().bytesFetched()) + " still downloaded");
            addIfAny(text, summary.checksums().archived(), "archived, and unreadable until restored");
        }
        Comparison.FromJournal journal = summary.fromJournal();
        if (journal != null && journal.oldest() != null) {
            Duration age = Duration.between(
                    journal.oldest(), Instant.parse(result.scope().common().finished()));
            text.add(Words.number(journal.rows()) + " from the journal, the oldest checked "
                    + Words.time(age.isNegative() ? Duration.ZERO : age) + " ago");
        }
        addIfAny(text, summary.sameFile(), "not copied, but the same file through a link (same-file)");
        addIfAny(text, result.moves() == null ? 0 : result.moves().size(), "moved");
        addIfAny(text, summary.extra(), "extra ignored");
        return text.toString();
    }

    static String counts(Comparison.Counts rows) {
        return counts(rows, Words.number(rows.missing()) + " missing");
    }

    /** What narrowed or weakened the check; empty if nothing did. */
    static String limits(Comparison result) {
        CompareScope scope = result.scope();
        List<String> options = new ArrayList<>();
        if (scope.files() != null) {
            options.add("only the " + Words.count(scope.files(), "listed path"));
        }
        if (scope.after() != null) {
            options.add("only paths after " + scope.after());
        }
        if (!scope.recursive()) {
            options.add("top level only");
        }
        if (scope.oneWay()) {
            options.add("one way, from " + result.labels().getFirst());
        }
        switch (scope.links()) {
            case COMPARE -> options.add("links compared and not followed");
            case SKIP -> options.add("links skipped");
            case FOLLOW -> {}
        }
        if (scope.useChecksums()) {
            options.add("stored checksums trusted" + (scope.noDownload() ? ", no download" : ""));
        }
        if (scope.journal() != null) {
            options.add("unchanged files trusted from the journal " + scope.journal());
        }
        return ScopeWords.limits(scope.common(), options);
    }

    /** How far a run came that stopped early; empty if it came to its end. */
    public static Optional<String> howFar(Comparison result) {
        Comparison.Stop stop = result.extent().stop();
        if (stop == null) {
            return Optional.empty();
        }
        if (stop.lastPath() == null) {
            return Optional.of("stopped before the first file was checked");
        }
        long done = result.summary().rows().total();
        return Optional.of("stopped after " + Words.number(done) + " of "
                + Words.count(Math.max(done, stop.rowsExpected()), "path") + ", up to " + stop.lastPath() + " ("
                + counts(result.summary().rows(), missing(result)) + ")");
    }

    /** Between two folders, a missing file has a direction. */
    private static String missing(Comparison result) {
        List<Comparison.Compared> folders = result.folders();
        if (folders.size() > 2) {
            return Words.number(result.summary().rows().missing()) + " missing";
        }
        var text = new StringJoiner(", ");
        addIfAny(
                text,
                folders.getLast().missingCount(),
                "only in " + folders.getFirst().label());
        addIfAny(
                text,
                folders.getFirst().missingCount(),
                "only in " + folders.getLast().label());
        return text.toString();
    }

    /** "the first 100,000 files, lacks 3". */
    static String files(Comparison.Compared folder) {
        return (folder.truncated() ? "only the first " : "")
                + Words.count(folder.fileCount(), "file")
                + (folder.missingCount() == 0 ? "" : ", lacks " + Words.number(folder.missingCount()));
    }

    private static String counts(Comparison.Counts rows, String missing) {
        var text = new StringJoiner(", ");
        addIfAny(text, rows.different(), "different");
        if (rows.missing() > 0) {
            text.add(missing);
        }
        addIfAny(text, rows.error(), rows.error() == 1 ? "error" : "errors");
        addIfAny(text, rows.same(), "same");
        return text.toString();
    }

    private static void addIfAny(StringJoiner text, long count, String words) {
        if (count > 0) {
            text.add(Words.number(count) + " " + words);
        }
    }
}
