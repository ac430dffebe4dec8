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
    /** A string is never inferred as these, but it is how a record has to spell them. */
    private static final int STRING_FITS = Fit.TEMPORAL | Fit.DECIMAL;

    private static final class Tree {
        final ValueParser parser = new ValueParser();
        final MemoryBudget allowance;
        int keys;

        Tree(MemoryBudget allowance) {
            this.allowance = allowance;
        }
    }

    private final Tree tree;
    private final int depth;
    private final Profile profile;
    private final Map<String, Field> members = new LinkedHashMap<>();
    private @Nullable Field element;

    private Field(Tree tree, int depth) throws FormatException {
        this.tree = tree;
        this.depth = depth;
        this.profile = new Profile(tree.allowance);
    }

    /** The record itself, whose members are the columns. */
    public static Field root(MemoryBudget allowance) throws FormatException {
        return new Field(new Tree(allowance), 0);
    }

    public Field member(String name) throws FormatException {
        Field member = members.get(name);
        if (member == null) {
            if (++tree.keys > Schema.MAX_COLUMNS) {
                throw Limits.tooManyColumns();
            }
            // The parser keeps a copy of each name too.
            tree.allowance.charge(200 + 4L * name.length());
            member = new Field(tree, depth + 1);
            members.put(name, member);
        }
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

    public void addString(byte[] text, int length, LongSupplier line) throws FormatException {
        add(length == 0 ? 0 : parse(text, length, STRING_FITS), text, length, line);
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

    public void addObject(LongSupplier line) throws FormatException {
        checkDepth();
        if (profile.isNews(Fit.STRUCT, 0)) {
            profile.add(Fit.STRUCT, 0, line.getAsLong(), "{…}");
        }
    }

    public void addList(int length, long line) throws FormatException {
        profile.addList(length, line);
    }

    /** The members as columns, in the order first seen. */
    public List<Column> columns(Findings findings) throws FormatException {
        var columns = new ArrayList<Column>();
        for (var member : members.entrySet()) {
            columns.add(new Column(member.getKey(), member.getValue().type(findings)));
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
            return new DataType.Struct(columns(findings));
        }
        return (fits & Fit.LIST) != 0
                ? new DataType.ListOf(element().type(findings))
                : Fit.narrowest(fits & ~STRING_FITS);
    }
}
