package octa.report.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import octa.compare.model.Comparison;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.compare.model.Status;
import octa.report.Words;
import octa.storage.listing.Listing;
import octa.storage.model.Entry;

/** A comparison in words, for the table, the page and the summary line. The text is not escaped. */
public final class CompareWords {
    private CompareWords() {}

    public static String verdict(Comparison result) {
        Comparison.Counts rows = result.summary().rows();
        if (result.identical()) {
            return result.summary().extra() == 0
                    ? "The folders match"
                    : "Every file of " + result.labels().getFirst() + " has a matching copy";
        }
        if (result.complete()) {
            return "The folders differ";
        }
        if (rows.different() + rows.missing() > 0) {
            return "The folders differ, and the check is incomplete";
        }
        return "The check is incomplete";
    }

    /** "1 different, 2 missing, 14 same". */
    public static String counts(Comparison result) {
        Comparison.Summary summary = result.summary();
        String text = summary.rows().total() == 0 ? "no files" : counts(summary.rows());
        if (summary.byChecksum() != null && summary.byChecksum() > 0) {
            text += " (" + Words.number(summary.byChecksum()) + " by stored checksum)";
        }
        if (result.moves() != null && !result.moves().isEmpty()) {
            text += "; " + Words.number(result.moves().size()) + " moved";
        }
        return summary.extra() == 0 ? text : text + "; " + Words.number(summary.extra()) + " extra ignored";
    }

    static String counts(Comparison.Counts rows) {
        var text = new StringJoiner(", ");
        addIfAny(text, rows.different(), "different");
        addIfAny(text, rows.missing(), "missing");
        addIfAny(text, rows.error(), rows.error() == 1 ? "error" : "errors");
        addIfAny(text, rows.same(), "same");
        return text.toString();
    }

    private static void addIfAny(StringJoiner text, long count, String word) {
        if (count > 0) {
            text.add(Words.number(count) + " " + word);
        }
    }

    /** Why a row has its status. */
    static String reason(Row row, List<String> labels) {
        var parts = new StringJoiner("; ");
        List<String> holders = CompareColumns.labelsOf(row, labels, Copy.Listed.class);
        List<String> lacking = CompareColumns.labelsOf(row, labels, Copy.Absent.class);
        if (row.status() == Status.DIFFERENT) {
            parts.add(difference(row, labels));
        }
        if (!lacking.isEmpty()) {
            boolean alone = holders.size() == 1 && row.status() == Status.MISSING;
            parts.add(alone ? "only in " + holders.getFirst() : "not in " + Words.and(lacking));
        }
        for (int i = 0; i < labels.size(); i++) {
            if (row.copies().get(i) instanceof Copy.Unreadable copy) {
                parts.add(labels.get(i) + ": " + copy.cause().reason());
            } else if (row.copies().get(i) instanceof Copy.Unknown(Listing.Gap gap)) {
                parts.add(labels.get(i) + "/" + gap.path() + ": " + gap.cause().reason());
            }
        }
        if (row.status() == Status.SAME || row.status() == Status.MISSING) {
            String size = size(row.copies().get(labels.indexOf(holders.getFirst())), false);
            return parts.length() == 0 ? size : parts + " (" + size + ")";
        }
        return parts.toString();
    }

    private static String difference(Row row, List<String> labels) {
        List<List<Integer>> versions = versions(row);
        List<Copy> samples = versions.stream()
                .map(version -> row.copies().get(version.getFirst()))
                .toList();
        long sizes = samples.stream().map(copy -> size(copy, true)).distinct().count();
        // Rounded sizes must not read alike where the real ones differ.
        boolean exact =
                samples.stream().map(copy -> size(copy, false)).distinct().count() < sizes;
        List<String> names = versions.stream()
                .map(version -> Words.and(version.stream().map(labels::get).toList()))
                .toList();
        List<String> sized = IntStream.range(0, names.size())
                .mapToObj(i -> size(samples.get(i), exact) + " in " + names.get(i))
                .toList();
        String detail = sizes == 1
                ? "same size (" + size(samples.getFirst(), false) + "), different bytes"
                : String.join(", ", sized) + (sizes < versions.size() ? "; equal sizes hold different bytes" : "");
        int copies = versions.stream().mapToInt(List::size).sum();
        if (copies == 2) {
            return detail;
        }
        if (versions.size() == copies) {
            return "no two copies agree: " + detail;
        }
        if (versions.size() == 2 && versions.getLast().size() == 1) {
            return names.getLast() + " is the odd one out: " + detail;
        }
        return sizes == 1 ? String.join(" vs ", names) + ": " + detail : detail;
    }

    /** The folders, grouped by the content that they are known to share, largest group first. */
    private static List<List<Integer>> versions(Row row) {
        boolean anyCompared = row.copies().stream()
                        .filter(copy -> copy instanceof Copy.Checked || copy instanceof Copy.Unread)
                        .count()
                > 1;
        Map<String, List<Integer>> versions = new LinkedHashMap<>();
        for (int i = 0; i < row.copies().size(); i++) {
            if (row.copies().get(i) instanceof Copy.Listed copy && !(copy instanceof Copy.Unreadable && anyCompared)) {
                String content = copy instanceof Copy.Checked checked ? copy.size() + "/" + checked.group() : "#" + i;
                versions.computeIfAbsent(content, _ -> new ArrayList<>()).add(i);
            }
        }
        return versions.values().stream()
                .sorted(Comparator.comparingInt(version -> -version.size()))
                .toList();
    }

    private static String size(Copy copy, boolean exact) {
        if (!(copy instanceof Copy.Listed listed) || listed.size() == Entry.UNKNOWN_SIZE) {
            return "size unknown";
        }
        return exact ? Words.number(listed.size()) + " B" : Words.size(listed.size());
    }
}
