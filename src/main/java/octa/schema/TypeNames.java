package octa.schema;

import java.text.ParseException;
import java.util.ArrayList;
import java.util.List;
import octa.schema.DataType.Decimal;
import octa.schema.DataType.Dictionary;
import octa.schema.DataType.FixedSizeBinary;
import octa.schema.DataType.FixedSizeList;
import octa.schema.DataType.ListLayout;
import octa.schema.DataType.ListOf;
import octa.schema.DataType.MapOf;
import octa.schema.DataType.RunEndEncoded;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Struct;
import octa.schema.DataType.Time;
import octa.schema.DataType.Timestamp;
import octa.schema.DataType.Union;
import octa.schema.DataType.Unit;
import org.jspecify.annotations.Nullable;

/** Types as text that can be read back: the public name, with quotes around a field name that could be misread. */
public final class TypeNames {
    /** Above the readers' nesting limit, because they may not count a map or an encoding as a level. */
    private static final int MAX_DEPTH = 3 * Schema.MAX_NESTING;

    private final String text;
    private int at;
    private int depth;

    private TypeNames(String text) {
        this.text = text;
    }

    public static String write(DataType type) {
        return quoted(type).toString();
    }

    public static DataType parse(String text) throws ParseException {
        var parser = new TypeNames(text);
        DataType type = parser.type();
        parser.skipSpaces();
        if (parser.at < text.length()) {
            throw parser.expected("the end");
        }
        return type;
    }

    private static DataType quoted(DataType type) {
        return switch (Types.mapChildren(type, TypeNames::quoted)) {
            case Struct struct -> new Struct(quoted(struct.fields()));
            case Union union -> new Union(union.dense(), quoted(union.members()));
            case Timestamp time when time.zone() != null -> new Timestamp(time.unit(), escaped(time.zone()));
            case DataType other -> other;
        };
    }

    private static List<Column> quoted(List<Column> fields) {
        return fields.stream()
                .map(field ->
                        isBare(field.name()) ? field : new Column('"' + escaped(field.name()) + '"', field.type()))
                .toList();
    }

    private static boolean isBare(String name) {
        return !name.isEmpty() && name.equals(name.strip()) && name.chars().noneMatch(c -> ":,()\"".indexOf(c) >= 0);
    }

    private static String escaped(String text) {
        return text.replace("\\", "\\\\").replace("\"", "\\\"");
    }

    private DataType type() throws ParseException {
        if (++depth > MAX_DEPTH) {
            throw new ParseException("the type is nested too deeply", at);
        }
        String name = word();
        DataType type;
        if (take('(')) {
            type = withParameters(name);
            expect(')');
        } else {
            type = named(Simple.values(), name);
        }
        depth--;
        return type;
    }

    private DataType withParameters(String name) throws ParseException {
        return switch (name) {
            case "Interval" -> named(Simple.values(), "Interval(" + word() + ")");
            case "FixedSizeBinary" -> new FixedSizeBinary(number());
            case "Decimal32", "Decimal64", "Decimal128", "Decimal256" ->
                new Decimal(Integer.parseInt(name.substring("Decimal".length())), number(), comma().number());
            case "Time32", "Time64" -> time(name);
            case "Duration" -> new DataType.Duration(unit());
            case "Timestamp" -> new Timestamp(unit(), comma().zone());
            case "FixedSizeList" -> new FixedSizeList(type(), comma().number());
            case "Map" -> new MapOf(type(), comma().type());
            case "Dictionary" -> new Dictionary(type(), comma().type());
            case "RunEndEncoded" -> new RunEndEncoded(type(), comma().type());
            case "Struct" -> new Struct(sees(')') ? List.of() : fields());
            case "Union" -> new Union(isSecondOf("Sparse", "Dense"), take(',') ? fields() : List.of());
            default -> new ListOf(named(ListLayout.values(), name), type());
        };
    }

    private Time time(String name) throws ParseException {
        var time = new Time(unit());
        if (!time.toString().startsWith(name)) {
            throw new ParseException(name + " cannot have the unit " + time.unit() + "; write " + time, at);
        }
        return time;
    }

    private Unit unit() throws ParseException {
        return named(Unit.values(), word());
    }

    private @Nullable String zone() throws ParseException {
        if (!isSecondOf("None", "Some")) {
            return null;
        }
        expect('(');
        String zone = string();
        expect(')');
        return zone;
    }

    private List<Column> fields() throws ParseException {
        List<Column> fields = new ArrayList<>();
        do {
            String name = sees('"') ? string() : bareName();
            expect(':');
            fields.add(new Column(name, type()));
        } while (take(','));
        return fields;
    }

    private String bareName() throws ParseException {
        int colon = text.indexOf(':', at);
        if (colon <= at) {
            throw expected("a field, as in name: Utf8");
        }
        String name = text.substring(at, colon).strip();
        at = colon;
        return name;
    }

    private String string() throws ParseException {
        expect('"');
        var value = new StringBuilder();
        while (at < text.length()) {
            char c = text.charAt(at++);
            if (c == '"') {
                return value.toString();
            }
            value.append(c == '\\' && at < text.length() ? text.charAt(at++) : c);
        }
        throw expected("a closing quote");
    }

    private int number() throws ParseException {
        String sign = take('-') ? "-" : "";
        int start = at;
        try {
            return Integer.parseInt(sign + word());
        } catch (NumberFormatException e) {
            at = start;
            throw expected("a number");
        }
    }

    private boolean isSecondOf(String first, String second) throws ParseException {
        int start = at;
        String word = word();
        if (!word.equals(first) && !word.equals(second)) {
            at = start;
            throw expected(first + " or " + second);
        }
        return word.equals(second);
    }

    private <T> T named(T[] choices, String name) throws ParseException {
        for (T choice : choices) {
            if (choice.toString().equals(name)) {
                return choice;
            }
        }
        throw name.isEmpty() ? expected("a name") : new ParseException("unknown name " + name, at);
    }

    private String word() {
        skipSpaces();
        int start = at;
        while (at < text.length() && Character.isLetterOrDigit(text.charAt(at))) {
            at++;
        }
        return text.substring(start, at);
    }

    private TypeNames comma() throws ParseException {
        expect(',');
        return this;
    }

    private void expect(char c) throws ParseException {
        if (!take(c)) {
            throw expected("'" + c + "'");
        }
    }

    private boolean take(char c) {
        boolean there = sees(c);
        if (there) {
            at++;
        }
        return there;
    }

    private boolean sees(char c) {
        skipSpaces();
        return at < text.length() && text.charAt(at) == c;
    }

    private void skipSpaces() {
        while (at < text.length() && text.charAt(at) == ' ') {
            at++;
        }
    }

    private ParseException expected(String what) {
        return new ParseException("expected " + what + " at character " + (at + 1), at);
    }
}
