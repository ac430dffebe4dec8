package octa.report.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.compare.model.Status;
import octa.report.Words;
import octa.storage.listing.Listing;
import octa.storage.model.Content;
import octa.storage.model.Entry;

/** Why a row has its status, in words. The text is not escaped. */
final class RowWords {
    private static final long NANOS_PER_SECOND = 1_000_000_000L;

    private RowWords() {}

    static String reason(Row row, List<String> labels) {
        var parts = new StringJoiner("; ");
        if (row.status() == Status.DIFFERENT) {
            List<List<Integer>> versions = versions(row);
            parts.add(difference(row, versions, labels));
            if (keptItsTime(row, versions)) {
                parts.add("the content changed but its modified time did not");
            }
        }
        absence(row, labels).ifPresent(parts::add);
        for (int i = 0; i < labels.size(); i++) {
            if (row.copies().get(i) instanceof Copy.Unreadable copy) {
                parts.add(labels.get(i) + ": " + copy.cause().reason());
            } else if (row.copies().get(i) instanceof Copy.Unknown(Listing.Gap gap)) {
                parts.add(labels.get(i) + "/" + gap.path() + ": " + gap.cause().reason());
            }
        }
        String text = parts.toString();
        if (row.status() == Status.SAME || row.status() == Status.MISSING) {
            String size = size(firstListed(row), false);
            text = text.isEmpty() ? size : text + " (" + size + ")";
        }
        return row.viaLink() ? text + "; through a link" : text;
    }

    /** "only in old" or "not in b and c"; empty if no folder lacks the file. */
    static Optional<String> absence(Row row, List<String> labels) {
        List<String> lacking = CompareColumns.labelsOf(row, labels, Copy.Absent.class);
        if (lacking.isEmpty()) {
            return Optional.empty();
        }
        List<String> holders = CompareColumns.labelsOf(row, labels, Copy.Listed.class);
        boolean alone = holders.size() == 1 && row.status() == Status.MISSING;
        return Optional.of(alone ? "only in " + holders.getFirst() : "not in " + Words.and(lacking));
    }

    static Copy.Listed firstListed(Row row) {
        return row.copies().stream()
                .filter(Copy.Listed.class::isInstance)
                .map(Copy.Listed.class::cast)
                .findFirst()
                .orElseThrow();
    }

    private static String difference(Row row, List<List<Integer>> versions, List<String> labels) {
        List<Copy.Listed> samples = samples(row, versions);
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
        String detail;
        if (samples.stream().anyMatch(copy -> copy.size() == Entry.UNKNOWN_SIZE)) {
            detail = "different bytes";
        } else if (sizes == 1) {
            detail = "same size (" + size(samples.getFirst(), false) + "), different bytes";
        } else {
            detail = String.join(", ", sized) + (sizes < versions.size() ? "; equal sizes hold different bytes" : "");
        }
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

    /** A tool that trusts times would miss such a change, and so it suggests corruption rather than an edit. */
    private static boolean keptItsTime(Row row, List<List<Integer>> versions) {
        List<Copy.Listed> samples = samples(row, versions);
        long first = samples.getFirst().entry().modifiedNanos();
        return first != Entry.UNKNOWN_TIME
                && samples.stream()
                        .allMatch(copy -> isSameTime(first, copy.entry().modifiedNanos()));
    }

    /** Many stores keep whole seconds only. */
    private static boolean isSameTime(long one, long other) {
        boolean rounded = one % NANOS_PER_SECOND == 0 || other % NANOS_PER_SECOND == 0;
        return rounded ? Math.floorDiv(one, NANOS_PER_SECOND) == Math.floorDiv(other, NANOS_PER_SECOND) : one == other;
    }

    private static List<Copy.Listed> samples(Row row, List<List<Integer>> versions) {
        return versions.stream()
                .map(version -> (Copy.Listed) row.copies().get(version.getFirst()))
                .toList();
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
                String content = copy.entry().content() instanceof Content.Link(String target)
                        ? "->" + target
                        : copy instanceof Copy.Checked checked ? copy.size() + "/" + checked.group() : "#" + i;
                versions.computeIfAbsent(content, _ -> new ArrayList<>()).add(i);
            }
        }
        return versions.values().stream()
                .sorted(Comparator.comparingInt(version -> -version.size()))
                .toList();
    }

    private static String size(Copy.Listed copy, boolean exact) {
        if (copy.entry().content() instanceof Content.Link(String target)) {
            return "a link to " + target;
        }
        if (copy.size() == Entry.UNKNOWN_SIZE) {
            return "size unknown";
        }
        return exact ? Words.number(copy.size()) + " B" : Words.size(copy.size());
    }
}
