package octa.format.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import octa.format.FormatException;
import octa.format.support.Limits;
import octa.format.text.MemoryBudget;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.Schema;
import org.jspecify.annotations.Nullable;

/** Infers the type of one key in records whose values say what kind they are, as JSON's do. */
public final class Field {
    /** JSON writes dates and decimals as strings, so a string may fit those types. It is still inferred as text. */
    private static final int STRING_FITS = Fit.TEMPORAL | Fit.DECIMAL;

    private static final int KINDS = Fit.STRUCT | Fit.LIST | Fit.BOOLEAN | Fit.FLOAT64;

    /** What all the fields of a file share. */
    private static final class Tree {
        final ValueParser parser = new ValueParser();
        final MemoryBudget budget;
        /** The columns that have been in every row so far. */
        final List<Field> alwaysPresent = new ArrayList<>();

        int keys;
        long firstLine;
        long line;

        Tree(MemoryBudget budget) {
            this.budget = budget;
        }
    }

    private final Tree tree;
    private final int depth;
    private final Profile profile;
    private final Map<String, Field> members = new LinkedHashMap<>();
    private @Nullable Field element;
    /** Takes the place of the members, once the keys have turned out to be data. */
    private @Nullable Field mapValues;

    private boolean shortYears;
    private long objects;
    private long keysSeen;
    private long lastObject;
    private int nextMapCheck = MapRule.MANY_KEYS;

    private Field(Tree tree, int depth) throws FormatException {
        this.tree = tree;
        this.depth = depth;
        this.profile = new Profile(tree.budget);
    }

    /** The record itself, whose members are the columns. */
    public static Field root(MemoryBudget budget) throws FormatException {
        return new Field(new Tree(budget), 0);
    }

    public void startRow(long line) {
        tree.firstLine = objects++ == 0 ? line : tree.firstLine;
        tree.line = line;
    }

    /** A column that the row did not have is null in it. */
    public void endRow() {
        tree.alwaysPresent.removeIf(column -> {
            column.profile.addNull(column.lastObject == objects ? 0 : tree.line);
            return column.profile.firstNull() != 0;
        });
    }

    public Field member(String name) throws FormatException {
        if (mapValues != null) {
            return mapValues;
        }
        Field member = members.get(name);
        if (member == null) {
            if (++tree.keys > Schema.MAX_COLUMNS) {
                throw Limits.tooManyColumns();
            }
            // The parser keeps a copy of each name too.
            tree.budget.charge(200 + 4L * name.length());
            member = new Field(tree, depth + 1);
            members.put(name, member);
            if (depth == 0) {
                member.profile.addNull(objects > 1 ? tree.firstLine : 0);
                tree.alwaysPresent.add(member);
            }
        }
        keysSeen++;
        member.lastObject = objects;
        return member;
    }

    /** The elements of this field's lists. */
    public Field element() throws FormatException {
        checkDepth();
        if (element == null) {
            element = new Field(tree, depth + 1);
        }
        return element;
    }

    private void checkDepth() throws FormatException {
        if (depth > Schema.MAX_NESTING) {
            throw Limits.tooDeep();
        }
    }

    /** Whether it is text, so that no further string or number need be looked at. */
    public boolean isSettled() {
        return profile.fits() == 0;
    }

    public void addNull(LongSupplier line) {
        if (profile.firstNull() == 0) {
            profile.addNull(line.getAsLong());
        }
    }

    public void addString(byte[] text, int length, LongSupplier line) throws FormatException {
        long fits = length == 0 ? 0 : parse(text, length, STRING_FITS);
        shortYears |= tree.parser.hasShortYear(fits);
        add(fits, text, length, line);
    }

    public void addNumberOrBoolean(byte[] text, int length, LongSupplier line) throws FormatException {
        add(parse(text, length, Fit.NUMBERS | Fit.BOOLEAN), text, length, line);
    }

    private long parse(byte[] text, int length, int wanted) {
        return tree.parser.parse(text, 0, length, wanted) & wanted;
    }

    private void add(long fits, byte[] text, int length, LongSupplier line) throws FormatException {
        if (profile.isNews(fits, tree.parser.digits)) {
            profile.add(fits, tree.parser.digits, line.getAsLong(), new String(text, 0, length, UTF_8));
        }
    }

    public void startObject(LongSupplier line) throws FormatException {
        checkDepth();
        objects++;
        if (profile.isNews(Fit.STRUCT, 0)) {
            profile.add(Fit.STRUCT, 0, line.getAsLong(), "{…}");
        }
    }

    /** A map's keys are dropped as soon as it is known to be one, since it may have any number of them. */
    public void endObject() throws FormatException {
        if (members.size() >= nextMapCheck) {
            nextMapCheck = 2 * members.size();
            checkForMap(false);
        }
    }

    public void addList(int length, long line) throws FormatException {
        profile.addList(length, line);
    }

    private void checkForMap(boolean atEnd) throws FormatException {
        if (mapValues == null && MapRule.anyHolds(members.keySet(), keysSeen, objects, atEnd) && membersAreAlike()) {
            tree.keys -= members.size();
            mapValues = merged(List.copyOf(members.values()), depth + 1);
            members.clear();
        }
    }

    private boolean membersAreAlike() {
        return members.values().stream()
                        .filter(member -> !member.profile.isEmpty())
                        .map(member -> member.profile.fits() & KINDS)
                        .distinct()
                        .count()
                <= 1;
    }

    /** One field that has seen the values of all of these. */
    private Field merged(List<Field> fields, int level) throws FormatException {
        var merged = new Field(tree, level);
        merged.profile.addAll(fields.stream().map(field -> field.profile).toList());
        Map<String, List<Field>> byName = new LinkedHashMap<>();
        List<Field> elements = new ArrayList<>();
        List<Field> values = new ArrayList<>();
        for (Field field : fields) {
            merged.objects += field.objects;
            merged.keysSeen += field.keysSeen;
            field.members.forEach((name, member) ->
                    byName.computeIfAbsent(name, _ -> new ArrayList<>()).add(member));
            if (field.element != null) {
                elements.add(field.element);
            }
            if (field.mapValues != null) {
                values.add(field.mapValues);
            }
        }
        merged.element = elements.isEmpty() ? null : merged(elements, level + 1);
        if (values.isEmpty()) {
            for (var member : byName.entrySet()) {
                merged.members.put(member.getKey(), merged(member.getValue(), level + 1));
            }
        } else {
            byName.values().forEach(values::addAll);
            merged.mapValues = merged(values, level + 1);
        }
        return merged;
    }

    /** The members as columns, in the order first seen. */
    public List<Column> columns(Findings findings) throws FormatException {
        var columns = new ArrayList<Column>();
        for (var member : members.entrySet()) {
            columns.add(new Column(member.getKey(), member.getValue().type(findings)));
            if (depth == 0 && member.getValue().shortYears) {
                findings.hasShortYears(member.getKey());
            }
        }
        return columns;
    }

    private DataType type(Findings findings) throws FormatException {
        findings.remember(profile, false, false);
        int fits = Fit.resolve(profile.fits(), false);
        if (profile.isEmpty()) {
            return Simple.NULL;
        }
        if ((fits & Fit.STRUCT) != 0) {
            checkForMap(true);
            return mapValues == null
                    ? new DataType.Struct(columns(findings))
                    : new DataType.MapOf(Simple.UTF8, mapValues.type(findings));
        }
        return (fits & Fit.LIST) != 0
                ? new DataType.ListOf(element().type(findings))
                : Fit.narrowest(fits & ~STRING_FITS);
    }
}
