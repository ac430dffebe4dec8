package octa.drift;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import octa.drift.baseline.BaselineColumns;
import octa.drift.column.ColumnPath;
import octa.drift.column.ColumnRule;
import octa.drift.column.ColumnRules;
import octa.drift.explain.FormatCheck;
import octa.drift.model.Baseline;
import octa.drift.model.Departure;
import octa.drift.model.Departure.Kind;
import octa.drift.model.DriftResult;
import octa.drift.model.ScannedFile;
import octa.drift.model.Severity;
import octa.drift.model.TableDrift;
import octa.drift.model.TextFormat;
import octa.drift.model.Vocabulary;
import octa.run.Run;
import octa.schema.Schema;

/** Works out the saved schema that a scanned table passes, for {@code --save-schema} and {@code --accept}. */
public final class Contracts {
    /** {@code unmet} is the drift that the table still has against the new baseline. */
    public record Draft(Baseline baseline, List<Departure> unmet) {}

    private Contracts() {}

    /** The baseline if there was one, else the unified columns, else the expected ones. Some columns are expected. */
    public static Draft toSave(DriftResult result) {
        TableDrift table = result.whole();
        Schema expected = Objects.requireNonNull(table.expected());
        if (result.baseline() != null) {
            return new Draft(result.baseline().with(expected), List.of());
        }
        Schema unified = table.unified();
        if (unified == null) {
            List<ScannedFile> usual = table.variants().isEmpty()
                    ? List.of()
                    : table.variants().getFirst().members();
            TextFormat format = new FormatCheck(usual, expected, result.rules()).format();
            return new Draft(
                    Baseline.saved(expected, result.rules(), format).with(vocabulary(result)),
                    table.drift().stream()
                            .filter(change -> change.kind() != Kind.SYMBOLS)
                            .toList());
        }
        return fitted(BaselineColumns.withFieldIds(unified, table.variants()), TextFormat.NONE, result);
    }

    /** The baseline with the drift written into it. What its rules demand stays, so nulls are never accepted. */
    public static Draft accepted(DriftResult result) {
        Baseline old = Objects.requireNonNull(result.baseline());
        return fitted(BaselineColumns.of(old, result.whole().variants()), old.format(), result);
    }

    /** Compares the files with the new columns, and adds a rule for each difference that a rule can allow. */
    private static Draft fitted(Schema columns, TextFormat oldFormat, DriftResult result) {
        List<ScannedFile> files = result.whole().files();
        ColumnRules old = result.rules();
        // The scan has already given this table's warnings.
        var analysis = new Analysis(
                files,
                Baseline.saved(columns, old, oldFormat),
                null,
                result.scope().ignoreCase(),
                new Run());
        Map<ColumnPath, ColumnRule> added = new LinkedHashMap<>();
        List<Departure> unmet = new ArrayList<>();
        for (Departure change : analysis.columns().departures()) {
            String found = String.valueOf(change.found());
            switch (change.kind()) {
                case MISSING -> add(change, ColumnRule::asOptional, old, added);
                case CASE, RENAMED -> add(change, rule -> rule.withAlias(found), old, added);
                case TYPE -> {
                    if (change.severity() == Severity.BREAKING) {
                        unmet.add(change);
                    } else {
                        add(change, rule -> rule.withOtherType(found), old, added);
                    }
                }
                case ORDER -> {}
                default -> unmet.add(change);
            }
        }
        List<ColumnRules.Item> items = new ArrayList<>(old.items());
        added.forEach((path, rule) -> items.add(new ColumnRules.Item(path.topLevel(), path.toString(), rule)));
        var rules = new ColumnRules(items, old.anyOrder(), result.scope().ignoreCase());
        if (isOutOfOrder(files, Baseline.saved(columns, rules, oldFormat), result)) {
            rules = new ColumnRules(items, true, result.scope().ignoreCase());
        }
        result.whole().drift().stream()
                .filter(change -> change.kind() == Kind.NULLS || change.kind() == Kind.PARTITION)
                .forEach(unmet::add);
        TextFormat format = new FormatCheck(files, columns, rules).accepted(Baseline.saved(columns, rules, oldFormat));
        return new Draft(Baseline.saved(columns, rules, format).with(vocabulary(result)), unmet);
    }

    private static Vocabulary vocabulary(DriftResult result) {
        Vocabulary old =
                result.baseline() == null ? Vocabulary.NONE : result.baseline().vocabulary();
        return old.with(result.whole().files().stream().map(ScannedFile::read));
    }

    /** Asked once the optional columns are known, since their place does not count. */
    private static boolean isOutOfOrder(List<ScannedFile> files, Baseline baseline, DriftResult result) {
        return new Analysis(files, baseline, null, result.scope().ignoreCase(), new Run())
                .columns().departures().stream().anyMatch(change -> change.kind() == Kind.ORDER);
    }

    private static void add(
            Departure change, UnaryOperator<ColumnRule> edit, ColumnRules old, Map<ColumnPath, ColumnRule> added) {
        ColumnPath path = Objects.requireNonNull(change.path());
        added.put(path, edit.apply(added.getOrDefault(path, old.at(path))));
    }
}
