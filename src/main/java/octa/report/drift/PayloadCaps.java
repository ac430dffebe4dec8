package octa.report.drift;

import static octa.report.Budget.first;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import octa.drift.model.Departure;
import octa.drift.model.TableDrift;
import octa.drift.model.TextFormat;
import octa.drift.model.TextFormat.Aspect;
import octa.drift.model.Variant;
import octa.format.FileSchema.Evidence;
import octa.report.Words;
import octa.report.drift.DriftPayload.Change;
import octa.report.drift.DriftPayload.Misfit;
import octa.report.drift.DriftPayload.NamedType;
import octa.schema.Schema;
import octa.table.Skipped;
import octa.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * How much of one table's result goes into a payload.
 *
 * @param largestFiles caps the largest variant's files, and {@code otherFiles} every other list of files
 * @param items caps each list that is not one of files
 * @param text shortens a name, a type or a value
 */
record PayloadCaps(int largestFiles, int otherFiles, int items, UnaryOperator<String> text) {
    DriftPayload.OneTable apply(TableDrift table) {
        List<DriftPayload.Files> variants = new ArrayList<>();
        for (Variant variant : first(items, table.variants())) {
            variants.add(new DriftPayload.Files(
                    first(variants.isEmpty() ? largestFiles : otherFiles, variant.files()),
                    variant.files().size(),
                    columns(variant.schema()),
                    time(variant.firstModified()),
                    time(variant.lastModified()),
                    written(variant.format())));
        }
        Schema unified = table.unified();
        Table.Log log = table.log();
        return new DriftPayload.OneTable(
                table.path(),
                table.hasDrift(),
                variants,
                first(items, table.driftingColumns()).stream().map(text).toList(),
                skipped(table),
                first(items, table.drift()).stream().map(this::change).toList(),
                unified == null ? null : columns(unified),
                table.fileCount(),
                table.ignoredCount(),
                table.skipped().size(),
                table.complete(),
                cutsFiles(table) || cutsItems(table),
                first(items, table.warnings()),
                table.variants().size(),
                table.drift().size(),
                log == null ? null : new DriftPayload.Log(log.format(), log.version(), log.liveFiles()));
    }

    boolean cutsFiles(TableDrift table) {
        List<Variant> variants = table.variants();
        return table.skipped().size() > otherFiles
                || (!variants.isEmpty() && variants.getFirst().files().size() > largestFiles)
                || variants.stream().skip(1).anyMatch(variant -> variant.files().size() > otherFiles)
                || table.drift().stream()
                        .anyMatch(change -> !change.kind().isOfVariants() && change.fileCount() > otherFiles);
    }

    private boolean cutsItems(TableDrift table) {
        return Stream.concat(
                        Stream.of(table.variants(), table.drift(), table.driftingColumns(), table.warnings()),
                        Stream.concat(
                                        table.variants().stream().map(Variant::schema),
                                        Stream.ofNullable(table.unified()))
                                .map(Schema::columns))
                .anyMatch(list -> list.size() > items);
    }

    List<Skipped> skipped(TableDrift table) {
        return table.skipped(otherFiles).stream()
                .map(file -> file.withReason(text.apply(file.reason())))
                .toList();
    }

    private List<NamedType> columns(Schema schema) {
        return first(items, schema.columns()).stream()
                .map(column -> new NamedType(
                        text.apply(column.name()), text.apply(column.type().toString())))
                .toList();
    }

    private Change change(Departure entry) {
        List<String> files = entry.extent().files();
        Evidence evidence = entry.evidence();
        return new Change(
                text.apply(entry.column()),
                entry.kind(),
                entry.severity(),
                entry.expected() == null ? null : text.apply(entry.expected()),
                entry.found() == null ? null : text.apply(entry.found()),
                first(items, entry.variants()),
                entry.fileCount(),
                entry.example(),
                evidence == null ? null : new Misfit(evidence.line(), text.apply(evidence.value())),
                time(entry.extent().firstModified()),
                files == null ? null : first(otherFiles, files));
    }

    private static DriftPayload.@Nullable Written written(TextFormat format) {
        return format.ways().isEmpty()
                ? null
                : new DriftPayload.Written(
                        format.ways(Aspect.ENCODING),
                        format.ways(Aspect.BYTE_ORDER_MARK),
                        format.ways(Aspect.DELIMITER),
                        format.ways(Aspect.HEADER_LINE),
                        format.ways(Aspect.DECIMAL_MARK),
                        format.ways(Aspect.DATE_FORMAT));
    }

    private static @Nullable String time(@Nullable Instant time) {
        return time == null ? null : Words.utc(time);
    }
}
