package octa.drift.explain;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import octa.drift.column.ColumnPath;
import octa.drift.model.Departure;
import octa.drift.model.Departure.Kind;
import octa.drift.model.ScannedFile;
import octa.drift.model.Severity;
import octa.drift.model.Variant;
import octa.format.FileSchema.Evidence;
import octa.schema.ColumnKey;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/** Makes the entries that are about single files, whichever variant they are in. */
public final class FileChanges {
    /** {@code name} is a top-level column if {@code isColumn}, and else a partition key, an enum's path or an aspect of the format. */
    public record Change(
            String name,
            boolean isColumn,
            Kind kind,
            @Nullable String expected,
            @Nullable String found) {}

    private final List<Variant> variants;
    private final Map<EntryPath, Integer> variantOf = new HashMap<>();

    public FileChanges(List<Variant> variants) {
        this.variants = variants;
    }

    /** A breaking change. The files are in path order, and the evidence is from the first. */
    public Departure entry(Change change, List<ScannedFile> files, @Nullable Evidence evidence) {
        return entry(change, files, evidence, Severity.BREAKING);
    }

    Departure entry(Change change, List<ScannedFile> files, @Nullable Evidence evidence, Severity severity) {
        var extent = new Departure.Extent(
                files.stream().map(this::variantOf).distinct().sorted().toList(),
                files.size(),
                files.stream().map(ScannedFile::name).toList(),
                files.stream()
                        .flatMap(file -> file.entry().modified().stream())
                        .min(Comparator.naturalOrder())
                        .orElse(null));
        return new Departure(
                change.name(),
                change.isColumn() ? ColumnPath.ROOT.then(new ColumnKey(change.name(), 0)) : null,
                change.kind(),
                severity,
                change.expected(),
                change.found(),
                extent,
                new Departure.Example(files.getFirst().name(), evidence, false));
    }

    private int variantOf(ScannedFile file) {
        if (variantOf.isEmpty()) {
            for (int i = 0; i < variants.size(); i++) {
                for (ScannedFile member : variants.get(i).members()) {
                    variantOf.put(member.entry().path(), i);
                }
            }
        }
        return Objects.requireNonNull(variantOf.get(file.entry().path()));
    }
}
