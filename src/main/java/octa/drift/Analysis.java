package octa.drift;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import octa.drift.baseline.Conformance;
import octa.drift.explain.Explanation;
import octa.drift.explain.LoadWarnings;
import octa.drift.explain.Partitions;
import octa.drift.group.Group;
import octa.drift.group.Grouping;
import octa.drift.group.NameSpellings;
import octa.drift.model.Departure;
import octa.drift.model.DriftResult;
import octa.drift.model.KnownColumns;
import octa.drift.model.ScannedFile;
import octa.drift.model.Severity;
import octa.drift.model.Variant;
import octa.format.FileSchema;
import octa.run.Run;
import octa.schema.Schema;
import org.jspecify.annotations.Nullable;

/** All that follows from the files' columns, with no I/O. The fields are those of {@link DriftResult}. */
record Analysis(
        @Nullable Schema expected,
        List<Variant> variants,
        List<String> driftingColumns,
        List<Departure> drift,
        @Nullable Schema unified) {
    /** The files are in path order. */
    static Analysis of(List<ScannedFile> read, @Nullable KnownColumns baseline, boolean ignoreCase, Run run) {
        if (read.isEmpty()) {
            return new Analysis(baseline == null ? null : baseline.schema(), List.of(), List.of(), List.of(), null);
        }
        List<ScannedFile> files = baseline == null ? read : conformed(read, baseline.schema(), run);
        if (ignoreCase) {
            var spellings = new NameSpellings();
            IdentityHashMap<Schema, Schema> respelled = new IdentityHashMap<>();
            files = files.stream()
                    .map(file -> file.with(respelled.computeIfAbsent(file.schema(), spellings::respell)))
                    .toList();
            baseline = baseline == null ? null : baseline.with(spellings.respell(baseline.schema()));
        }
        LoadWarnings.raise(files, run);
        List<Group> groups = Grouping.of(files, run);
        var explanation = new Explanation(groups, baseline, ignoreCase, run);
        List<Departure> drift = new ArrayList<>(explanation.departures());
        drift.addAll(Partitions.drift(files, groups, ignoreCase, run));
        drift.sort((one, other) -> other.severity().compareTo(one.severity()));
        boolean breaking = !drift.isEmpty() && drift.getFirst().severity() == Severity.BREAKING;
        return new Analysis(
                explanation.expected(),
                groups.stream().map(Group::toVariant).toList(),
                explanation.driftingColumns(),
                drift,
                breaking ? null : explanation.unified());
    }

    private static List<ScannedFile> conformed(List<ScannedFile> files, Schema baseline, Run run) {
        List<ScannedFile> conformed = new ArrayList<>(files.size());
        for (ScannedFile file : files) {
            run.checkCancelled();
            conformed.add(
                    file.read() instanceof FileSchema.Inferred text ? file.with(Conformance.of(text, baseline)) : file);
        }
        return conformed;
    }
}
