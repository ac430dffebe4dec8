package octa.drift;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import octa.drift.baseline.Conformance;
import octa.drift.explain.EnumSymbols;
import octa.drift.explain.Expectation;
import octa.drift.explain.Explanation;
import octa.drift.explain.FileChanges;
import octa.drift.explain.FormatCheck;
import octa.drift.explain.LoadWarnings;
import octa.drift.explain.PartitionTypes;
import octa.drift.explain.Partitions;
import octa.drift.group.Grouping;
import octa.drift.group.JsonMaps;
import octa.drift.group.NameSpellings;
import octa.drift.model.Baseline;
import octa.drift.model.Departure;
import octa.drift.model.DriftRequest;
import octa.drift.model.ScannedFile;
import octa.drift.model.Severity;
import octa.drift.model.Variant;
import octa.drift.scan.NullCheck;
import octa.format.FileSchema;
import octa.run.Run;
import octa.schema.Schema;
import org.jspecify.annotations.Nullable;

/** All that follows from the columns of one table's files, with no I/O. */
final class Analysis {
    private final List<ScannedFile> files;
    private final @Nullable Baseline baseline;
    private final List<Variant> variants;
    private final Expectation expected;
    private final Explanation explanation;
    private final Run run;

    /** There is at least one file, and they are in path order. {@code declared} is the schema in a table's log. */
    Analysis(List<ScannedFile> read, @Nullable Baseline given, @Nullable Schema declared, boolean ignoreCase, Run run) {
        List<ScannedFile> fitted = given == null ? read : conformed(read, given, run);
        fitted = JsonMaps.adopt(fitted, given == null ? List.of() : List.of(given.schema()));
        if (ignoreCase) {
            var spellings = new NameSpellings();
            IdentityHashMap<Schema, Schema> respelled = new IdentityHashMap<>();
            declared = declared == null ? null : spellings.respell(declared);
            fitted = fitted.stream()
                    .map(file -> file.with(respelled.computeIfAbsent(file.schema(), spellings::respell)))
                    .toList();
            given = given == null ? null : given.with(spellings.respell(given.schema()));
        }
        this.files = fitted;
        this.baseline = given;
        this.run = run;
        this.variants = Grouping.of(files, run);
        this.expected = Expectation.of(variants, baseline, declared);
        this.explanation = new Explanation(variants, expected, ignoreCase, run);
    }

    List<Variant> variants() {
        return variants;
    }

    Schema expected() {
        return expected.schema();
    }

    Explanation columns() {
        return explanation;
    }

    /** The drift of every kind, worst first. Also raises the warnings. */
    List<Departure> drift(DriftRequest.Checks checks, boolean plainFolder, List<NullCheck.Finding> nulls) {
        LoadWarnings.raise(files, run);
        List<Departure> drift = new ArrayList<>(explanation.departures());
        var changes = new FileChanges(variants);
        for (NullCheck.Finding finding : nulls) {
            var change = new FileChanges.Change(finding.column(), true, Departure.Kind.NULLS, "no nulls", "nulls");
            drift.add(changes.entry(change, finding.files(), finding.evidence()));
        }
        drift.addAll(EnumSymbols.drift(files, baseline, changes));
        var formats = new FormatCheck(files, expected.schema(), expected.rules());
        if (checks.strictFormat()) {
            drift.addAll(formats.drift(baseline, changes));
        } else {
            formats.warn(baseline, run);
        }
        // A Delta or Iceberg table takes its partitions from its log, whatever its folders are called.
        if (plainFolder) {
            var partitions = new Partitions(files, checks.ignoreCase());
            partitions.warnOfKeysThatAreColumns(run);
            drift.addAll(partitions.drift(changes));
            drift.addAll(PartitionTypes.drift(files, changes));
        }
        drift.sort((one, other) -> other.severity().compareTo(one.severity()));
        return drift;
    }

    @Nullable
    Schema unified(List<Departure> worstFirst) {
        boolean breaking = !worstFirst.isEmpty() && worstFirst.getFirst().severity() == Severity.BREAKING;
        return breaking ? null : explanation.unified();
    }

    private static List<ScannedFile> conformed(List<ScannedFile> files, Baseline baseline, Run run) {
        List<ScannedFile> conformed = new ArrayList<>(files.size());
        for (ScannedFile file : files) {
            run.checkCancelled();
            conformed.add(
                    file.read() instanceof FileSchema.Inferred text ? file.with(Conformance.of(text, baseline)) : file);
        }
        return conformed;
    }
}
