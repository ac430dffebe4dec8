package octa.drift.explain;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import octa.drift.column.ColumnRules;
import octa.drift.model.Baseline;
import octa.drift.model.Departure;
import octa.drift.model.Departure.Kind;
import octa.drift.model.ScannedFile;
import octa.drift.model.TextFormat;
import octa.drift.model.TextFormat.Aspect;
import octa.drift.model.TextFormat.Trait;
import octa.format.FileSchema;
import octa.run.Run;
import octa.schema.Schema;
import org.jspecify.annotations.Nullable;

/** Compares how text files are written with the baseline, or else with the way that most of them are. */
public final class FormatCheck {
    private record Difference(Trait trait, String expected, String found, boolean fromBaseline) {}

    /** The text files in path order, each with its ways. */
    private final List<Map.Entry<ScannedFile, Map<Trait, String>>> files = new ArrayList<>();

    /** A renamed column's date format is recorded under its name in {@code expected}. */
    public FormatCheck(List<ScannedFile> all, Schema expected, ColumnRules rules) {
        IdentityHashMap<Schema, Schema> renamed = new IdentityHashMap<>();
        Map<Map<Trait, String>, Map<Trait, String>> shared = new LinkedHashMap<>();
        for (ScannedFile file : all) {
            if (file.read() instanceof FileSchema.Inferred) {
                Schema names = renamed.computeIfAbsent(file.schema(), own -> Alignment.renamed(expected, own, rules));
                files.add(Map.entry(file, shared.computeIfAbsent(TextFormat.of(file.read(), names), ways -> ways)));
            }
        }
    }

    /** Every way in which the files are written. */
    public TextFormat format() {
        return TextFormat.of(files.stream().map(Map.Entry::getValue));
    }

    /** The old format where every file fits it, and otherwise the ways of the files. */
    public TextFormat accepted(Baseline old) {
        TextFormat found = format();
        Map<Trait, List<String>> ways =
                new LinkedHashMap<>(old.format().orElse(found).ways());
        for (Difference difference : differences(old).keySet()) {
            ways.put(difference.trait(), Objects.requireNonNull(found.ways().get(difference.trait())));
        }
        return new TextFormat(ways);
    }

    public List<Departure> drift(@Nullable Baseline baseline, FileChanges changes) {
        List<Departure> drift = new ArrayList<>();
        differences(baseline).forEach((difference, odd) -> {
            Trait trait = difference.trait();
            var change = new FileChanges.Change(
                    Objects.requireNonNullElse(trait.column(), trait.aspect().id()),
                    trait.column() != null,
                    Kind.FORMAT,
                    difference.expected(),
                    difference.found());
            drift.add(changes.entry(change, odd, null));
        });
        return drift;
    }

    /** {@link LoadWarnings} covers the files' differences among themselves, but cannot name a date's column. */
    public void warn(@Nullable Baseline baseline, Run run) {
        differences(baseline).forEach((difference, odd) -> {
            if (difference.fromBaseline()
                    || difference.trait().aspect() == Aspect.DATE_FORMAT
                    || difference.trait().aspect() == Aspect.YEAR_FORMAT) {
                run.warn(
                        "spelling-differs",
                        odd.getFirst().name()
                                + (odd.size() == 1 ? " differs" : " and " + (odd.size() - 1) + " more differ")
                                + (difference.fromBaseline() ? " from the baseline in " : " from the other files in ")
                                + difference.trait().words() + ": " + difference.found() + ", not "
                                + difference.expected());
            }
        });
    }

    private Map<Difference, List<ScannedFile>> differences(@Nullable Baseline baseline) {
        Map<Trait, List<String>> stated = new LinkedHashMap<>();
        Map<Trait, List<String>> usual = new LinkedHashMap<>();
        format().ways().forEach((trait, ways) -> usual.put(compared(trait, baseline), ways.subList(0, 1)));
        if (baseline != null) {
            baseline.format().ways().forEach((trait, ways) -> stated.put(compared(trait, baseline), ways));
        }
        TextFormat expected = new TextFormat(stated).orElse(new TextFormat(usual));
        Map<Difference, List<ScannedFile>> differences = new LinkedHashMap<>();
        for (Map.Entry<ScannedFile, Map<Trait, String>> file : files) {
            file.getValue().forEach((trait, found) -> {
                Trait key = compared(trait, baseline);
                List<String> allowed = Objects.requireNonNull(expected.ways().get(key));
                if (allowed.stream().noneMatch(way -> TextFormat.fits(found, way))) {
                    var difference =
                            new Difference(trait, String.join(" or ", allowed), found, allowed.equals(stated.get(key)));
                    differences
                            .computeIfAbsent(difference, _ -> new ArrayList<>())
                            .add(file.getKey());
                }
            });
        }
        return differences;
    }

    /** Under {@code ignore_case} the baseline may spell a column differently. */
    private static Trait compared(Trait trait, @Nullable Baseline baseline) {
        return baseline == null || trait.column() == null
                ? trait
                : new Trait(trait.aspect(), baseline.rules().form(trait.column()));
    }
}
