package octa.report.drift;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import octa.drift.model.Departure;
import octa.drift.model.DriftResult;
import octa.drift.model.DriftScope;
import octa.drift.model.TableDrift;
import octa.drift.model.Variant;
import octa.error.Printable;
import octa.report.ScopeWords;
import octa.report.Words;
import octa.table.Table;
import org.jspecify.annotations.Nullable;

/** The verdict and its scope in words, as the table, the page and the summary line share them. */
public final class DriftVerdict {
    private DriftVerdict() {}

    /** The line for stderr. */
    public static String summary(DriftResult result) {
        String tables =
                result.tables() == null ? "" : Words.count(result.tables().size(), "table") + ", ";
        String limits = limits(result);
        return qualified(result.whole()) + ": " + tables + counts(result.whole())
                + (limits.isEmpty() ? "" : " (" + limits + ")");
    }

    /** As in "8 files, 3 variants, 2 changes". */
    static String counts(TableDrift table) {
        var line = new StringJoiner(", ");
        line.add(Words.count(table.fileCount(), "file"))
                .add(Words.count(table.variants().size(), "variant"));
        if (table.hasDrift()) {
            line.add(Words.count(table.drift().size(), "change"));
        }
        if (!table.skipped().isEmpty()) {
            line.add(Words.number(table.skipped().size()) + " skipped");
        }
        if (table.ignoredCount() > 0) {
            line.add(Words.count(table.ignoredCount(), "sidecar") + " ignored");
        }
        return line.toString();
    }

    static String qualified(TableDrift table) {
        return verdict(table) + (table.complete() ? "" : ", and the scan is incomplete");
    }

    static String verdict(TableDrift table) {
        if (!table.hasDrift()) {
            return table.complete()
                    ? "No drift"
                    : table.variants().isEmpty() ? "No file gave columns" : "No drift seen";
        }
        return switch (table.drift().getFirst().severity()) {
            case BREAKING -> "Breaking drift";
            case COMPATIBLE -> "Compatible drift";
            case COSMETIC -> "Cosmetic drift";
        };
    }

    /** What narrowed or weakened the scan; empty if nothing did. */
    static String limits(DriftResult result) {
        DriftScope scope = result.scope();
        List<String> options = new ArrayList<>();
        if (result.whole().warnings().stream()
                .anyMatch(warning -> warning.code().equals(TableDrift.SUBFOLDERS_NOT_SCANNED))) {
            options.add("subfolders not scanned");
        }
        add(options, scope.ignoreCase(), "ignoring case");
        add(options, scope.plainFiles(), "Delta and Iceberg logs not read");
        add(options, !scope.header(), "no header row");
        add(options, !scope.nullValues().isEmpty(), "reading " + String.join(", ", scope.nullValues()) + " as null");
        add(options, "unknown files read as ", scope.readAs());
        add(options, "delimiter ", scope.delimiter());
        add(options, "encoding ", scope.encoding());
        add(options, "header on line ", scope.headerRow());
        add(options, "footer rows left out: ", scope.footerRows());
        add(options, "only the sheet ", scope.sheet());
        add(options, "quote ", scope.quote());
        add(options, "escape ", scope.escape());
        add(options, "comment mark ", scope.comment());
        add(options, scope.failOn() != null, "drift milder than " + scope.failOn() + " passes");
        return ScopeWords.limits(scope.common(), options);
    }

    /** As in "Delta table, version 3, 4 live files"; empty for a plain folder. */
    static String log(TableDrift table) {
        Table.Log log = table.log();
        return log == null
                ? ""
                : Character.toUpperCase(log.format().charAt(0)) + log.format().substring(1) + " table, version "
                        + log.version() + ", " + Words.count(log.liveFiles(), "live file");
    }

    static String headline(DriftResult result) {
        List<TableDrift> tables = result.tables();
        if (tables == null || tables.isEmpty()) {
            return headline(result.whole(), result.baseline() != null);
        }
        long drifting = tables.stream().filter(TableDrift::hasDrift).count();
        String all = Words.count(tables.size(), "table");
        return drifting > 0
                ? Words.number(drifting) + " of " + all + (drifting == 1 ? " has" : " have") + " drift"
                : (result.whole().complete() ? "No drift in " : "No drift seen in ") + all;
    }

    /** As in "497 files look like this, 3 look like that". */
    static String headline(TableDrift table, boolean baseline) {
        List<Variant> variants = table.variants();
        if (variants.isEmpty()) {
            return table.complete() ? "The table has no live file" : "There is nothing to compare";
        }
        boolean columnsDiffer =
                table.drift().stream().anyMatch(entry -> entry.kind().isOfVariants());
        if (table.hasDrift() && !columnsDiffer) {
            return ofSingleFiles(table);
        }
        int most = variants.getFirst().files().size();
        int rest = table.fileCount() - most;
        if (baseline && !columnsDiffer && rest > 0) {
            return Words.count(table.fileCount(), "file") + " fit the baseline, in " + variants.size() + " ways";
        }
        String lead = Words.count(most, "file") + (most == 1 ? " looks" : " look") + " like this";
        if (rest > 0) {
            return lead + ", " + Words.number(rest) + (rest == 1 ? " looks" : " look") + " like that"
                    + (variants.size() > 2 ? " (in " + Words.number(variants.size() - 1) + " ways)" : "");
        }
        if (columnsDiffer) {
            return lead + ", and the " + (baseline ? "baseline" : "table") + " does not";
        }
        return baseline ? lead + ", as the baseline does" : most > 2 && table.complete() ? "All " + lead : lead;
    }

    /** The columns agree, so the headline is about what else differs. */
    private static String ofSingleFiles(TableDrift table) {
        Departure first = table.drift().getFirst();
        long odd = table.drift().stream()
                .filter(entry -> entry.kind() == first.kind())
                .flatMap(entry -> Objects.requireNonNull(entry.extent().files()).stream())
                .distinct()
                .count();
        String lead = Words.number(odd) + " of " + Words.count(table.fileCount(), "file");
        String are = odd == 1 ? " is" : " are";
        return switch (first.kind()) {
            case PARTITION ->
                lead
                        + are
                        + (first.expected() == null
                                ? " partitioned, and the rest are not"
                                : " not partitioned by " + Printable.of(first.expected()));
            case SYMBOLS -> lead + (odd == 1 ? " has" : " have") + " other symbols in an enum";
            case NULLS -> lead + (odd == 1 ? " has" : " have") + " nulls where the baseline allows none";
            default -> lead + are + " written in another format";
        };
    }

    private static void add(List<String> options, boolean given, String words) {
        if (given) {
            options.add(words);
        }
    }

    private static void add(List<String> options, String words, @Nullable Object value) {
        add(options, value != null, words + value);
    }
}
