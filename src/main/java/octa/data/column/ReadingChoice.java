package octa.data.column;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import octa.data.model.Both;
import octa.data.model.Role;
import octa.data.part.PartColumn;
import octa.data.rule.Rules;
import org.jspecify.annotations.Nullable;

/** Settles how each node is read, from what both sides' values have shown. */
public final class ReadingChoice {
    /** Since 1980, every zone has been a whole number of quarter hours from UTC. */
    private static final long YEAR_1980 = 315_619_200;

    private static final int QUARTER_HOUR = 900;

    private final Rules rules;
    private final Both<SideFacts> tables;
    private final Both<Integer> seenInTable;
    private final ColumnNode node;
    private final Both<ColumnFacts> facts;
    private final Set<Doubt> doubts = EnumSet.noneOf(Doubt.class);

    private ReadingChoice(Rules rules, Both<SideFacts> tables, Both<Integer> seenInTable, ColumnNode node) {
        this.rules = rules;
        this.tables = tables;
        this.seenInTable = seenInTable;
        this.node = node;
        this.facts = tables.map(side -> side.of(node));
    }

    /** By the nodes' ids. */
    public static List<CellReading> of(ColumnPlan plan, Both<SideFacts> facts) {
        Both<Integer> seen = facts.map(side -> side.seenIn(ColumnFacts.NUMBER | ColumnFacts.TIMESTAMP));
        return plan.nodes().stream()
                .map(node -> new ReadingChoice(plan.rules(), facts, seen, node).choose())
                .toList();
    }

    private CellReading choose() {
        ValueKind kind = kind();
        Both<CellReading.Side> sides = Both.each(side -> new CellReading.Side(
                kind.isNumber() && decimalComma(side),
                kind == ValueKind.TIMESTAMP && monthFirst(side),
                blanks(side, kind)));
        boolean named = node.rules().type() != null
                || (!node.rules().tolerances().isEmpty() && !node.rules().hasGeneralTolerance());
        if (!named && Stream.of(Role.values()).anyMatch(side -> isOddlySpelled(side, sides.get(side), kind))) {
            doubts.add(Doubt.SPELLING);
        }
        if (kind == ValueKind.TIMESTAMP && node.rules().type() == null && eitherHas(ColumnFacts.SHORT_YEAR)) {
            doubts.add(Doubt.CENTURY);
        }
        if (eitherHas(ColumnFacts.OWN_NOTATION)) {
            doubts.add(Doubt.OWN_NOTATION);
        }
        boolean merges = rules.emptyIsNull() || mergesEmpty(sides, kind);
        CellReading.Clock clock = kind == ValueKind.TIMESTAMP ? clock() : CellReading.Clock.NONE;
        boolean old = Math.min(facts.older().min, facts.newer().min) < YEAR_1980;
        int step = !doubts.contains(Doubt.TIME_ZONE) ? 0 : old ? 1 : QUARTER_HOUR;
        return new CellReading(kind, sides, merges, clock, step, doubts);
    }

    /**
     * Text against text is of a kind if all of one side's is. A stray word on the other side then changes its own row
     * only, and cannot make the tables the same. If both sides have such words, the column is text.
     */
    private ValueKind kind() {
        ValueKind declared = node.declaredKind();
        if (declared != null) {
            return declared == ValueKind.BINARY && eitherHas(ColumnFacts.STORED_HEX) ? ValueKind.TEXT : declared;
        }
        // The folder zip=01234 and the cell 01234 are spelled alike, and must be read alike.
        boolean paddingDisagrees = eitherHas(ColumnFacts.LAYOUT_PADDING) && eitherHas(ColumnFacts.KEPT_PADDING);
        int kinds = paddingDisagrees
                ? 0
                : facts.older().commonKinds() | facts.newer().commonKinds();
        if ((kinds & ColumnFacts.BOOLEAN) != 0) {
            return ValueKind.BOOLEAN;
        }
        if ((kinds & ColumnFacts.NUMBER) != 0) {
            return ValueKind.EXACT_NUMBER;
        }
        return (kinds & ColumnFacts.TIMESTAMP) != 0
                ? ValueKind.TIMESTAMP
                : (kinds & ColumnFacts.TIME) != 0 ? ValueKind.TIME : ValueKind.TEXT;
    }

    /** For numbers that fit both marks: by the column's other values, the user's word, the other columns, or the delimiter. */
    private boolean decimalComma(Role side) {
        ColumnFacts own = facts.get(side);
        Boolean known = known(side, ColumnFacts.COMMA_ONLY, ColumnFacts.POINT_ONLY, rules.decimalComma());
        boolean usual = node.has(side, source -> source.writing() == PartColumn.Writing.SEMICOLON_CELLS);
        if (known != null || !own.has(ColumnFacts.UNCLEAR_POINT | ColumnFacts.UNCLEAR_COMMA)) {
            return known == null ? usual : known;
        }
        boolean onlyUsualMark = !own.has(usual ? ColumnFacts.UNCLEAR_POINT : ColumnFacts.UNCLEAR_COMMA);
        boolean onlyUsualFormat = own.withComma.anyFits() == usual && own.withPoint.anyFits() != usual;
        if (own.has(ColumnFacts.COMMA_ONLY) || !(onlyUsualMark || onlyUsualFormat)) {
            doubts.add(Doubt.DECIMAL_MARK);
            // As a fraction, it is then the same as the same spelling on a side that is in no doubt.
            return !own.has(ColumnFacts.UNCLEAR_POINT);
        }
        return usual;
    }

    private boolean monthFirst(Role side) {
        Boolean known = known(side, ColumnFacts.MONTH_FIRST_ONLY, ColumnFacts.DAY_FIRST_ONLY, rules.monthFirst());
        if (known == null && facts.get(side).has(ColumnFacts.UNCLEAR_ORDER)) {
            doubts.add(Doubt.DATE_ORDER);
        }
        return Boolean.TRUE.equals(known);
    }

    /** Which of two notations the side uses. Null if nothing shows it, or its own values disagree. */
    private @Nullable Boolean known(Role side, int yes, int no, @Nullable Boolean stated) {
        int own = facts.get(side).seen & (yes | no);
        if (own == yes || own == no) {
            return own == yes;
        }
        int table = (seenInTable.get(side) | own) & (yes | no);
        return (stated != null || (table != yes && table != no)) ? stated : Boolean.valueOf(table == yes);
    }

    private boolean isOddlySpelled(Role side, CellReading.Side notation, ValueKind kind) {
        ColumnFacts own = facts.get(side);
        if (kind == ValueKind.BOOLEAN) {
            return Integer.bitCount(own.booleanSpellings) > 1;
        }
        return kind.isNumber()
                && ((own.has(ColumnFacts.POINT_ONLY) && own.has(ColumnFacts.COMMA_ONLY))
                        || !(notation.decimalComma() ? own.withComma : own.withPoint).anyFits());
    }

    private CellReading.Blanks blanks(Role side, ValueKind kind) {
        if (kind.isString() && tables.get(side).tellsEmptyFromNull()) {
            return CellReading.Blanks.BY_QUOTES;
        }
        return kind.isString() && facts.get(side).has(ColumnFacts.NAMED_NULL)
                ? CellReading.Blanks.EMPTY
                : CellReading.Blanks.EITHER;
    }

    /** Merging loses nothing, unless both null and the empty string are known to occur. */
    private boolean mergesEmpty(Both<CellReading.Side> sides, ValueKind kind) {
        boolean blurs = false;
        boolean nulls = eitherHas(ColumnFacts.NULL | ColumnFacts.NAMED_NULL);
        boolean empties = eitherHas(ColumnFacts.EMPTY);
        for (Role side : Role.values()) {
            CellReading.Blanks blanks = sides.get(side).blanks();
            ColumnFacts own = facts.get(side);
            blurs |= blanks != CellReading.Blanks.BY_QUOTES
                    && node.has(side, source -> source.writing().isCells());
            nulls |= blanks == CellReading.Blanks.BY_QUOTES && own.has(ColumnFacts.BLANK_CELL);
            empties |= blanks != CellReading.Blanks.EITHER && own.has(ColumnFacts.QUOTED_BLANK);
            empties |= blanks == CellReading.Blanks.EMPTY && own.has(ColumnFacts.BLANK_CELL);
        }
        if (blurs && nulls && empties) {
            doubts.add(Doubt.NULL_OR_EMPTY);
        }
        return blurs && (empties || kind.isString());
    }

    private CellReading.Clock clock() {
        Both<Set<Zoning>> zonings = Both.each(this::zonings);
        Predicate<Zoning> occurs =
                zoning -> zonings.older().contains(zoning) || zonings.newer().contains(zoning);
        if (rules.timeZone() == null) {
            if (occurs.test(Zoning.LOCAL) && occurs.test(Zoning.INSTANT)) {
                doubts.add(Doubt.TIME_ZONE);
            }
            return CellReading.Clock.NONE;
        }
        if (zonings.list().stream()
                .allMatch(side -> side.contains(Zoning.INSTANT) || side.contains(Zoning.UNDECLARED))) {
            return CellReading.Clock.LOCAL_TO_INSTANTS;
        }
        // Timestamps that declare nothing are local if that is what makes them the same as the other side's.
        boolean asStored = !occurs.test(Zoning.INSTANT) && facts.older().clockSum == facts.newer().clockSum;
        return occurs.test(Zoning.UNDECLARED) && !asStored
                ? CellReading.Clock.ALL_TO_LOCAL
                : CellReading.Clock.INSTANTS_TO_LOCAL;
    }

    /** Until a side's values have been seen, its types stand in for them. */
    private Set<Zoning> zonings(Role side) {
        return facts.get(side).cellKinds != 0
                ? facts.get(side).zonings
                : node.sources().stream()
                        .filter(source -> source.side() == side && source.isStored())
                        .filter(source -> ValueKind.of(source.type()) == ValueKind.TIMESTAMP)
                        .map(source -> Zoning.of(source.type(), source.note()))
                        .collect(Collectors.toSet());
    }

    private boolean eitherHas(int any) {
        return facts.older().has(any) || facts.newer().has(any);
    }
}
