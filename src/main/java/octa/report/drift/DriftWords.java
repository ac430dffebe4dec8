package octa.report.drift;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import octa.drift.model.Departure;
import octa.drift.model.Departure.Kind;
import octa.drift.model.Severity;
import octa.drift.model.TableDrift;
import octa.drift.model.TextFormat.Aspect;
import octa.drift.model.Variant;
import octa.error.Printable;
import octa.format.FileSchema.Evidence;
import octa.report.Words;
import octa.report.document.State;

/** Changes and variants in words, as the table and the page share them. Users' text comes out printable. */
public final class DriftWords {
    private static final int LETTERS = 26;

    private DriftWords() {}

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

    public static String change(Departure entry) {
        return Printable.of(
                switch (entry.kind()) {
                    case TYPE -> entry.expected() + " → " + entry.found();
                    case ADDED -> "added, as " + entry.found();
                    case MISSING -> "missing (" + entry.expected() + ")";
                    case ORDER -> "out of order";
                    case CASE -> "spelled " + entry.found();
                    case RENAMED -> "renamed to " + entry.found();
                    case SYMBOLS -> "has the symbols " + entry.found() + ", not " + entry.expected();
                    case NULLS -> "has nulls, which the baseline does not allow";
                    case FORMAT -> "written as " + entry.found() + ", not " + entry.expected();
                    case PARTITION ->
                        "partitioned by " + Objects.requireNonNullElse(entry.found(), "nothing") + ", not by "
                                + Objects.requireNonNullElse(entry.expected(), "nothing");
                });
    }

    /** Empty if there is none. */
    static String evidence(Departure entry) {
        Evidence evidence = entry.evidence();
        if (evidence == null) {
            return "";
        }
        return "line " + evidence.line()
                + (entry.kind() == Kind.NULLS ? "" : ": \"" + Printable.of(evidence.value()) + '"');
    }

    /** As in {@code in 2 files, such as a.csv, line 4: "pending"}. */
    static String where(Departure entry) {
        return lead(entry) + entry.example() + (evidence(entry).isEmpty() ? "" : ", " + evidence(entry));
    }

    /** The words of {@link #where} before the file's name. */
    static String lead(Departure entry) {
        String count = "in " + Words.count(entry.fileCount(), "file");
        if (entry.shown().amongExpected()) {
            return count + "; most files have text there, such as ";
        }
        return entry.fileCount() == 1 ? "in " : count + ", such as ";
    }

    static State state(Severity severity) {
        return switch (severity) {
            case BREAKING -> State.BREAKING;
            case COMPATIBLE -> State.COMPATIBLE;
            case COSMETIC -> State.COSMETIC;
        };
    }

    /** As in "encoding UTF-8, delimiter comma or tab"; empty if no file is text. */
    static String format(Variant variant) {
        return Stream.of(Aspect.values())
                .filter(aspect -> aspect != Aspect.BYTE_ORDER_MARK
                        && aspect != Aspect.NUMBER_FORMAT
                        && aspect != Aspect.YEAR_FORMAT
                        && !variant.format().ways(aspect).isEmpty())
                .map(aspect -> aspect.words() + " "
                        + Printable.of(String.join(" or ", variant.format().ways(aspect))))
                .collect(Collectors.joining(", "));
    }

    /** The indexes of the variants: those with breaking drift first, and those as expected last. */
    static List<Integer> worstFirst(List<List<Departure>> byVariant) {
        return IntStream.range(0, byVariant.size())
                .boxed()
                .sorted(Comparator.<Integer, Boolean>comparing(
                                i -> byVariant.get(i).isEmpty())
                        .thenComparing(
                                i -> byVariant.get(i).isEmpty()
                                        ? Severity.COSMETIC
                                        : byVariant.get(i).getFirst().severity(),
                                Comparator.reverseOrder()))
                .toList();
    }

    /** The files whose partitions, nulls or format are drift. */
    static List<String> oddSingleFiles(TableDrift table) {
        return table.drift().stream()
                .flatMap(entry -> Objects.requireNonNullElse(entry.extent().files(), List.<String>of()).stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** For each variant, the entries that it has a part in, worst first. */
    static List<List<Departure>> byVariant(TableDrift table) {
        List<List<Departure>> entries = new ArrayList<>();
        table.variants().forEach(_ -> entries.add(new ArrayList<>()));
        for (Departure entry : table.drift()) {
            if (entry.kind().isOfVariants()) {
                entry.variants().forEach(variant -> entries.get(variant).add(entry));
            }
        }
        return entries;
    }

    /** Empty unless some drift is compatible, which is easily misread as harmless. */
    static String advice(TableDrift table) {
        if (table.drift().stream().noneMatch(entry -> entry.severity() == Severity.COMPATIBLE)) {
            return "";
        }
        return "Compatible drift still needs a loader that unions by name"
                + (table.unified() == null ? "." : ", or that is given unified_schema (-f json).");
    }

    static String minute(Instant time) {
        String text = Words.utc(time);
        return text.substring(0, text.lastIndexOf(':'));
    }
}
