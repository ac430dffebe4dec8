package octa.drift.explain;

import java.util.ArrayList;
import java.util.List;
import octa.drift.column.ColumnPairing;
import octa.drift.column.ColumnPairing.Match;
import octa.drift.column.ColumnPairing.Pair;
import octa.drift.column.ColumnPairing.Placed;
import octa.drift.column.ColumnPath;
import octa.drift.column.ColumnRules;
import octa.drift.column.KnownColumns;
import octa.drift.model.Departure.Kind;
import octa.drift.model.Severity;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Struct;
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
            @Nullable DataType expectedType,
            @Nullable DataType foundType) {
        Difference(
                ColumnPath path,
                ColumnPath foundPath,
                Kind kind,
                Severity severity,
                @Nullable String expected,
                @Nullable String found) {
            this(path, foundPath, kind, severity, expected, found, null, null);
        }
    }

    private final KnownColumns expected;
    private final ColumnRules rules;
    private final KnownColumns found;
    private final Severity ofMissing;
    private final List<Difference> differences = new ArrayList<>();
    private final List<String> possibleRenames = new ArrayList<>();
    private @Nullable Difference order;

    Differences(Expectation expectation, KnownColumns found) {
        this.expected = expectation.columns();
        this.rules = expectation.rules();
        this.found = found;
        this.ofMissing = expectation.source() == Expectation.Source.MAJORITY ? Severity.COMPATIBLE : Severity.BREAKING;
        if (!expected.schema().equals(found.schema())) {
            fields(
                    ColumnPath.ROOT,
                    ColumnPath.ROOT,
                    expected.schema().columns(),
                    found.schema().columns());
        }
        if (order != null) {
            differences.add(order);
        }
    }

    List<Difference> all() {
        return differences;
    }

    /** A sentence for each added column that has the place and type of a missing one. */
    List<String> possibleRenames() {
        return possibleRenames;
    }

    private void fields(ColumnPath parent, ColumnPath foundParent, List<Column> wanted, List<Column> present) {
        ColumnPairing pairing = rules.pair(parent, wanted, present);
        boolean ordered = parent.steps().isEmpty()
                ? expected.ordered() && found.ordered()
                : !expected.inferred() && !found.inferred();
        if (ordered && order == null && !rules.anyOrder()) {
            order = pairing.firstOutOfPlace(
                            column -> !rules.at(parent.then(column.key())).optional())
                    .map(pair -> parent.then(pair.expected().key()))
                    .map(path -> new Difference(path, path, Kind.ORDER, Severity.COMPATIBLE, null, null))
                    .orElse(null);
        }
        for (Pair pair : pairing.pairs()) {
            column(parent.then(pair.expected().key()), foundParent, pair);
        }
        for (Placed column : pairing.added()) {
            differences.add(new Difference(
                    parent.then(column.key()),
                    foundParent.then(column.key()),
                    Kind.ADDED,
                    Severity.COMPATIBLE,
                    null,
                    column.type().toString()));
        }
        for (Lookalikes.Lookalike lookalike : Lookalikes.in(pairing)) {
            possibleRenames.add(foundParent.then(lookalike.added().key()) + " has the place and type of "
                    + parent.then(lookalike.missing().key())
                    + ", which is missing; if it was renamed, a union by name gives two half-empty columns");
        }
    }

    private void column(ColumnPath path, ColumnPath foundParent, Pair pair) {
        Placed wanted = pair.expected();
        Placed present = pair.found();
        if (present == null) {
            if (!rules.at(path).optional()) {
                differences.add(new Difference(
                        path,
                        foundParent,
                        Kind.MISSING,
                        ofMissing,
                        wanted.type().toString(),
                        null));
            }
            return;
        }
        ColumnPath foundPath = foundParent.then(present.key());
        if (pair.match() == Match.CASE || pair.match() == Match.RENAMED) {
            Kind kind = pair.match() == Match.CASE ? Kind.CASE : Kind.RENAMED;
            differences.add(new Difference(path, foundPath, kind, Severity.BREAKING, wanted.name(), present.name()));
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
        if (!wantedHere.equals(presentHere) && !rules.at(path).otherTypes().contains(present.toString())) {
            Severity severity = severity(wantedHere, presentHere);
            differences.add(new Difference(
                    path, foundPath, Kind.TYPE, severity, wanted.toString(), present.toString(), wanted, present));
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
        return CommonTypes.of(both).isPresent() ? Severity.COMPATIBLE : Severity.BREAKING;
    }

    /** Keeps the encoding and layout of a struct or list, and drops its fields or element type. */
    private static DataType shell(DataType type) {
        if (type instanceof Struct) {
            return Simple.NULL;
        }
        boolean encoded = !Types.decoded(type).equals(type);
        return Types.mapChildren(type, inside -> encoded ? shell(inside) : Simple.NULL);
    }
}
