package octa.report.drift;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import octa.drift.model.Departure;
import octa.drift.model.Departure.Kind;
import octa.drift.model.DriftResult;
import octa.drift.model.Severity;
import octa.drift.model.Variant;
import octa.error.Printable;
import octa.format.FileSchema.Evidence;
import octa.report.Words;

/** A drift result in words, as the table, the page and the summary line share them. Users' text comes out printable. */
public final class DriftWords {
    private static final int LETTERS = 26;

    private DriftWords() {}

    /** The line for stderr. */
    public static String summary(DriftResult result) {
        var line = new StringJoiner(", ", qualifiedVerdict(result) + ": ", "");
        line.add(Words.count(result.fileCount(), "file"))
                .add(Words.count(result.variants().size(), "variant"));
        if (result.hasDrift()) {
            line.add(Words.count(result.drift().size(), "change"));
        }
        if (!result.skipped().isEmpty()) {
            line.add(Words.number(result.skipped().size()) + " skipped");
        }
        if (result.ignoredCount() > 0) {
            line.add(Words.count(result.ignoredCount(), "sidecar") + " ignored");
        }
        return line.toString();
    }

    static String qualifiedVerdict(DriftResult result) {
        return verdict(result) + (result.complete() ? "" : ", and the scan is incomplete");
    }

    static String verdict(DriftResult result) {
        if (!result.hasDrift()) {
            return result.variants().isEmpty()
                    ? "No file gave columns"
                    : result.complete() ? "No drift" : "No drift seen";
        }
        return switch (result.drift().getFirst().severity()) {
            case BREAKING -> "Breaking drift";
            case COMPATIBLE -> "Compatible drift";
            case COSMETIC -> "Cosmetic drift";
        };
    }

    /** As in "497 files look like this, 3 look like that". */
    static String headline(DriftResult result) {
        List<Variant> variants = result.variants();
        if (variants.isEmpty()) {
            return "There is nothing to compare";
        }
        int most = variants.getFirst().files().size();
        int rest = result.fileCount() - most;
        String lead = Words.count(most, "file") + (most == 1 ? " looks" : " look") + " like this";
        if (rest > 0) {
            return lead + ", " + Words.number(rest) + (rest == 1 ? " looks" : " look") + " like that"
                    + (variants.size() > 2 ? " (in " + Words.number(variants.size() - 1) + " ways)" : "");
        }
        if (result.baseline() == null) {
            return most > 2 && result.complete() ? "All " + lead : lead;
        }
        return lead
                + (result.drift().stream().anyMatch(entry -> entry.kind() != Kind.PARTITION)
                        ? ", and the baseline does not"
                        : ", as the baseline does");
    }

    /** A, B, ..., Z, AA, AB: a number would not match the payload's indexes, which start at 0. */
    static String variantName(int index) {
        return (index < LETTERS ? "" : variantName(index / LETTERS - 1)) + (char) ('A' + index % LETTERS);
    }

    /** When the variant's files were written, to the minute in UTC; empty if the storage did not say. */
    static String period(Variant variant) {
        if (variant.firstModified() == null || variant.lastModified() == null) {
            return "";
        }
        String first = minute(variant.firstModified());
        String last = minute(variant.lastModified());
        int day = first.indexOf(' ') + 1;
        return first.equals(last)
                ? first
                : first + " to " + (last.regionMatches(0, first, 0, day) ? last.substring(day) : last);
    }

    static String change(Departure entry) {
        return Printable.of(
                switch (entry.kind()) {
                    case TYPE -> entry.expected() + " → " + entry.found();
                    case ADDED -> "added, as " + entry.found();
                    case MISSING -> "missing (" + entry.expected() + ")";
                    case ORDER -> "out of order";
                    case CASE -> "spelled " + entry.found();
                    case PARTITION ->
                        "partitioned by " + Objects.requireNonNullElse(entry.found(), "nothing") + ", not by "
                                + Objects.requireNonNullElse(entry.expected(), "nothing");
                });
    }

    /** Empty if there is none. */
    static String evidence(Departure entry) {
        Evidence evidence = entry.evidence();
        return evidence == null ? "" : "line " + evidence.line() + ": \"" + Printable.of(evidence.value()) + '"';
    }

    /** For each variant, the entries that it has a part in, worst first. */
    static List<List<Departure>> byVariant(DriftResult result) {
        List<List<Departure>> entries = new ArrayList<>();
        result.variants().forEach(_ -> entries.add(new ArrayList<>()));
        for (Departure entry : result.drift()) {
            if (entry.kind() != Kind.PARTITION) {
                entry.variants().forEach(variant -> entries.get(variant).add(entry));
            }
        }
        return entries;
    }

    /** Empty unless some drift is compatible, which is easily misread as harmless. */
    static String advice(DriftResult result) {
        if (result.drift().stream().noneMatch(entry -> entry.severity() == Severity.COMPATIBLE)) {
            return "";
        }
        return "Compatible drift still needs a loader that unions by name"
                + (result.unified() == null ? "." : ", or that is given unified_schema (-f json).");
    }

    private static String minute(Instant time) {
        String text = Words.utc(time);
        return text.substring(0, text.lastIndexOf(':'));
    }
}
