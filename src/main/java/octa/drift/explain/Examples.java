package octa.drift.explain;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import octa.drift.column.ColumnPath;
import octa.drift.column.KnownColumns;
import octa.drift.explain.Differences.Difference;
import octa.drift.model.Departure.Example;
import octa.drift.model.ScannedFile;
import octa.drift.model.Variant;
import octa.format.FileSchema;
import octa.format.FileSchema.Evidence;
import octa.schema.ColumnKey;
import octa.schema.DataType;
import octa.schema.Schema;
import org.jspecify.annotations.Nullable;

/** Finds a file that shows a difference and, for text, the line. */
final class Examples {
    private final boolean ignoreCase;
    private final IdentityHashMap<Schema, TypeIndex> ownTypes = new IdentityHashMap<>();

    Examples(boolean ignoreCase) {
        this.ignoreCase = ignoreCase;
    }

    /** Passes over files that do not show the difference, because the column is empty or their keys have no order. */
    ScannedFile firstShowing(Variant variant, Difference difference) {
        for (ScannedFile file : variant.members()) {
            KnownColumns shape = file.shape();
            List<ColumnKey> steps = difference.foundPath().steps();
            int depth = difference.path().steps().size();
            boolean shows = switch (difference.kind()) {
                case ORDER -> depth == 1 ? shape.ordered() : !shape.inferred();
                case TYPE -> !shape.inferred() || hasValues(file, difference.foundPath());
                default ->
                    !shape.inferred() || depth == 1 || hasValues(file, new ColumnPath(steps.subList(0, depth - 1)));
            };
            if (shows) {
                return file;
            }
        }
        return variant.members().getFirst();
    }

    Example in(ScannedFile file, Difference difference) {
        return new Example(
                file.name(),
                misfit(file, difference.foundPath(), difference.expectedType()).orElse(null),
                false);
    }

    /**
     * Where most files have a bad value, the column is expected to be text and the clean files are the odd ones. This
     * finds the line in {@code majority} that keeps it from having the clean files' type.
     */
    Optional<Example> amongExpected(Variant majority, Difference difference) {
        if (difference.expectedType() != DataType.Simple.UTF8
                || !majority.shape().inferred()) {
            return Optional.empty();
        }
        return majority.members().stream()
                .flatMap(file -> misfit(file, difference.path(), difference.foundType())
                        .map(evidence -> new Example(file.name(), evidence, true))
                        .stream())
                .findFirst();
    }

    private Optional<Evidence> misfit(ScannedFile file, ColumnPath path, @Nullable DataType type) {
        if (type == null || !(file.read() instanceof FileSchema.Inferred text)) {
            return Optional.empty();
        }
        return ownTypes(file)
                .at(path)
                .flatMap(own -> text.values().firstMisfit(own.spelled().names(), type));
    }

    private boolean hasValues(ScannedFile file, ColumnPath path) {
        return ownTypes(file).at(path).filter(TypeIndex::isKnown).isPresent();
    }

    /** The types and names as the file's reader found them. */
    private TypeIndex ownTypes(ScannedFile file) {
        return ownTypes.computeIfAbsent(
                file.read().schema(), _ -> TypeIndex.of(List.of(KnownColumns.of(file.read())), ignoreCase));
    }
}
