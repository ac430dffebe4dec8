package octa.drift.explain;

import java.util.ArrayList;
import java.util.List;
import octa.drift.model.ColumnPairing;
import octa.drift.model.ColumnPairing.Pair;
import octa.drift.model.ColumnPairing.Placed;
import octa.drift.model.ColumnPath;
import octa.drift.model.Departure.Kind;
import octa.drift.model.KnownColumns;
import octa.drift.model.Severity;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Struct;
import octa.schema.Promotion;
import octa.schema.Typed;
import octa.schema.Types;
import org.jspecify.annotations.Nullable;

/** How one variant departs from the expected columns, each difference at the deepest path that shows it. */
final class Differences {
    /** {@code path} is spelled as expected, and {@code foundPath} as the variant has it. */
    record Difference(
            ColumnPath path,
            ColumnPath foundPath,
            Kind kind,
            Severity severity,
            @Nullable String expected,
            @Nullable String found,
            @Nullable DataType expectedType) {}

    private final KnownColumns expected;
    private final KnownColumns found;
    private final Severity ofMissing;
    private final List<Difference> differences = new ArrayList<>();
    private @Nullable Difference order;

    private Differences(KnownColumns expected, KnownColumns found, boolean baseline) {
        this.expected = expected;
        this.found = found;
        this.ofMissing = baseline ? Severity.BREAKING : Severity.COMPATIBLE;
    }

    static List<Difference> between(KnownColumns expected, KnownColumns found, boolean baseline) {
        if (expected.schema().equals(found.schema())) {
            return List.of();
        }
        var walk = new Differences(expected, found, baseline);
        walk.fields(
                ColumnPath.ROOT,
                ColumnPath.ROOT,
                expected.schema().columns(),
                found.schema().columns());
        if (walk.order != null) {
            walk.differences.add(walk.order);
        }
        return walk.differences;
    }

    private void fields(ColumnPath parent, ColumnPath foundParent, List<Column> wanted, List<Column> present) {
        ColumnPairing pairing = ColumnPairing.of(wanted, present);
        boolean ordered = parent.steps().isEmpty()
                ? expected.ordered() && found.ordered()
                : !expected.inferred() && !found.inferred();
        if (ordered && order == null) {
            order = pairing.firstOutOfPlace()
                    .map(pair -> parent.then(pair.expected().key()))
                    .map(path -> new Difference(path, path, Kind.ORDER, Severity.COMPATIBLE, null, null, null))
                    .orElse(null);
        }
        for (Pair pair : pairing.pairs()) {
            column(parent, foundParent, pair.expected(), pair.found());
        }
        for (Placed column : pairing.added()) {
            add(
                    parent.then(column.key()),
                    foundParent.then(column.key()),
                    Kind.ADDED,
                    Severity.COMPATIBLE,
                    null,
                    column.type().toString());
        }
    }

    private void column(ColumnPath parent, ColumnPath foundParent, Placed wanted, @Nullable Placed present) {
        ColumnPath path = parent.then(wanted.key());
        if (present == null) {
            add(path, foundParent, Kind.MISSING, ofMissing, wanted.type().toString(), null);
            return;
        }
        ColumnPath foundPath = foundParent.then(present.key());
        if (!wanted.key().name().equals(present.key().name())) {
            add(
                    path,
                    foundPath,
                    Kind.CASE,
                    Severity.BREAKING,
                    wanted.key().name(),
                    present.key().name());
        }
        types(path, foundPath, wanted.type(), present.type());
    }

    private void types(ColumnPath path, ColumnPath foundPath, DataType wanted, DataType present) {
        if (wanted.equals(present) || (present == Simple.NULL && found.inferred())) {
            return;
        }
        List<Column> wantedFields = Types.fields(wanted);
        List<Column> presentFields = Types.fields(present);
        DataType wantedElement = Types.element(wanted);
        DataType presentElement = Types.element(present);
        boolean structs = wantedFields != null && presentFields != null;
        boolean lists = wantedElement != null && presentElement != null;
        DataType wantedHere = structs || lists ? shell(wanted) : wanted;
        DataType presentHere = structs || lists ? shell(present) : present;
        if (!wantedHere.equals(presentHere)) {
            Severity severity = severity(wantedHere, presentHere);
            differences.add(new Difference(
                    path, foundPath, Kind.TYPE, severity, wanted.toString(), present.toString(), wanted));
        }
        if (wantedFields != null && presentFields != null) {
            fields(path, foundPath, wantedFields, presentFields);
        } else if (wantedElement != null && presentElement != null) {
            types(path.then(ColumnPath.ELEMENT), foundPath.then(ColumnPath.ELEMENT), wantedElement, presentElement);
        }
    }

    private Severity severity(DataType wanted, DataType present) {
        if (Types.sameValues(wanted, present)) {
            return Severity.COSMETIC;
        }
        List<Typed> both = List.of(new Typed(wanted, expected.inferred()), new Typed(present, found.inferred()));
        return Promotion.common(both).isPresent() ? Severity.COMPATIBLE : Severity.BREAKING;
    }

    /** Keeps the encoding and layout of a struct or list, and drops its fields or element type. */
    private static DataType shell(DataType type) {
        if (type instanceof Struct) {
            return Simple.NULL;
        }
        boolean encoded = !Types.decoded(type).equals(type);
        return Types.mapChildren(type, inside -> encoded ? shell(inside) : Simple.NULL);
    }

    private void add(
            ColumnPath path,
            ColumnPath foundPath,
            Kind kind,
            Severity severity,
            @Nullable String wanted,
            @Nullable String present) {
        differences.add(new Difference(path, foundPath, kind, severity, wanted, present, null));
    }
}
