package octa.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import octa.data.column.ColumnNode;
import octa.data.column.ColumnPlan;
import octa.data.column.NodeRules;
import octa.data.column.ValueKind;
import octa.data.model.Both;
import octa.data.part.LivePart;
import octa.data.part.Omissions;
import octa.data.part.Part;
import octa.data.part.UnpaddedPart;
import octa.data.rule.Condition;
import octa.database.Bound;
import octa.database.Bound.Test;
import octa.database.ColumnType;
import octa.database.TableQuery;
import octa.format.infer.TimeText;
import octa.schema.ColumnKey;
import octa.schema.DataType;

/**
 * Fits the parts of a comparison to its plan where a side is a database, which is then asked only for the columns and rows
 * that can count. The engine applies every condition again, so a bound may keep too many rows, but never too few.
 */
final class LiveQueries {
    private static final Pattern WHOLE = Pattern.compile("0|-?[1-9][0-9]{0,17}");
    private static final Pattern MOMENT = Pattern.compile(
            "([1-8][0-9]{3}-[0-9]{2}-[0-9]{2})([ T](?:[01][0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9](?:\\.[0-9]{1,9})?)?(Z|[+-][0-9:]{2,5})?)?");
    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** It can be no number, and every character set has it. */
    private static final Pattern WORD = Pattern.compile("[A-Za-z]([ -~]*[!-~])?");

    /** A zone moves the cell or the condition's value by up to 18 hours, and perhaps both. */
    private static final int ZONE_DAYS = 2;

    private final ColumnPlan plan;
    private final Both<Map<ColumnKey, Integer>> paddedOn = Both.each(_ -> new HashMap<>());

    private LiveQueries(ColumnPlan plan, List<Part> parts) {
        this.plan = plan;
        for (Part part : parts) {
            if (part instanceof LivePart live) {
                plan.places(live.side(), live.columns()).forEach((key, place) -> {
                    int width = live.stored().get(place).type().paddedTo();
                    if (width > 0) {
                        paddedOn.get(live.side()).put(key, width);
                    }
                });
            }
        }
    }

    static List<Part> fit(ColumnPlan plan, List<Part> parts) {
        return parts.stream().noneMatch(LivePart.class::isInstance)
                ? parts
                : parts.stream().map(new LiveQueries(plan, parts)::fit).toList();
    }

    /** Whether the server held back rows, or may have, so that an empty result does not mean an empty table. */
    static boolean isFiltered(Part part, Omissions omissions) {
        return (part instanceof UnpaddedPart unpadded ? unpadded.inner() : part) instanceof LivePart live
                && !live.query().bounds().isEmpty()
                && omissions
                        .attempt(live.side(), live.name(), live.table()::hasRows)
                        .orElse(false);
    }

    private Part fit(Part part) {
        Map<ColumnKey, Integer> places = plan.places(part.side(), part.columns());
        Map<Integer, Integer> widths = new HashMap<>();
        paddedOn.get(part.side().other()).forEach((key, width) -> {
            if (places.containsKey(key) && !paddedOn.get(part.side()).containsKey(key)) {
                widths.put(places.get(key), width);
            }
        });
        Part asked = part instanceof LivePart live ? live.asking(query(live, places, widths.keySet())) : part;
        return widths.isEmpty() ? asked : new UnpaddedPart(asked, widths);
    }

    private TableQuery query(LivePart part, Map<ColumnKey, Integer> places, Set<Integer> unpadded) {
        Set<Integer> read = Stream.of(
                        plan.compared().stream(),
                        plan.watched().stream().map(ColumnPlan.Watched::column),
                        plan.filters().values().stream())
                .flatMap(columns -> columns)
                .flatMap(column -> Stream.ofNullable(places.get(column.key())))
                .collect(Collectors.toSet());
        List<Bound> bounds = new ArrayList<>();
        plan.filters().forEach((condition, column) -> {
            Integer place = places.get(column.key());
            if (place != null
                    && !unpadded.contains(place)
                    && isReadAsStored(column.node(), part.stored().get(place).type())) {
                bounds.addAll(bounds(
                        place, condition, Objects.requireNonNull(column.node().declaredKind())));
            }
        });
        return new TableQuery(read, bounds);
    }

    /** The rules, or the other side's type, can make octa read a column or a condition's value as another kind. */
    private static boolean isReadAsStored(ColumnNode node, ColumnType own) {
        NodeRules rules = node.rules();
        ValueKind kind = node.declaredKind();
        boolean isText = kind == ValueKind.TEXT || kind == ValueKind.UUID;
        return own.comparable()
                && kind == kindOf(own.type())
                && rules.type() == null
                && !(isText && (rules.trims() || rules.foldsCase()));
    }

    /** For the types that a server can compare. */
    private static ValueKind kindOf(DataType type) {
        return switch (type) {
            case DataType.Simple.UTF8 -> ValueKind.TEXT;
            case DataType.Simple.BOOLEAN -> ValueKind.BOOLEAN;
            case DataType.Simple.FLOAT32 -> ValueKind.FLOAT32;
            case DataType.Simple.FLOAT64 -> ValueKind.FLOAT64;
            case DataType.Simple.DATE32 -> ValueKind.TIMESTAMP;
            case DataType.Timestamp _ -> ValueKind.TIMESTAMP;
            case DataType.Time _ -> ValueKind.TIME;
            case DataType.FixedSizeBinary _ -> ValueKind.UUID;
            default -> ValueKind.EXACT_NUMBER;
        };
    }

    private List<Bound> bounds(int place, Condition condition, ValueKind kind) {
        Test test = test(condition.operator());
        String value = condition.value();
        if (!condition.operator().takesValue()) {
            // An empty string may count as null.
            return kind == ValueKind.TEXT || kind == ValueKind.UUID
                    ? List.of()
                    : List.of(new Bound(place, test, new Bound.None()));
        }
        return switch (kind) {
            case EXACT_NUMBER ->
                WHOLE.matcher(value).matches()
                        ? List.of(new Bound(place, test, new Bound.Whole(Long.parseLong(value))))
                        : List.of();
            case TIMESTAMP -> days(place, test, MOMENT.matcher(value));
            // Equal bytes are equal in every collation, which orders them in its own way.
            case TEXT ->
                test == Test.EQUAL && isWord(value)
                        ? List.of(new Bound(place, test, new Bound.Word(value)))
                        : List.of();
            case UUID ->
                test == Test.EQUAL && ID.matcher(value).matches()
                        ? List.of(new Bound(place, test, new Bound.Id(UUID.fromString(value))))
                        : List.of();
            default -> List.of();
        };
    }

    /** Text that spells a date also equals other spellings of it. */
    private static boolean isWord(String value) {
        return WORD.matcher(value).matches() && new TimeText().parse(value.getBytes(UTF_8), 0, value.length()) == 0;
    }

    /** In whole days. */
    private List<Bound> days(int place, Test test, Matcher moment) {
        if (!moment.matches()) {
            return List.of();
        }
        LocalDate day;
        try {
            day = LocalDate.parse(moment.group(1));
        } catch (DateTimeParseException _) {
            return List.of();
        }
        int slack = plan.rules().timeZone() != null || moment.group(3) != null ? ZONE_DAYS : 0;
        var from = new Bound(place, Test.AT_LEAST, new Bound.Day(day.minusDays(slack)));
        var to = new Bound(place, Test.LESS, new Bound.Day(day.plusDays(slack + 1L)));
        return switch (test) {
            case EQUAL -> List.of(from, to);
            case GREATER, AT_LEAST -> List.of(from);
            case LESS, AT_MOST -> List.of(to);
            default -> List.of();
        };
    }

    private static Test test(Condition.Operator operator) {
        return switch (operator) {
            case EQUAL -> Test.EQUAL;
            case NOT_EQUAL -> Test.NOT_EQUAL;
            case LESS -> Test.LESS;
            case AT_MOST -> Test.AT_MOST;
            case GREATER -> Test.GREATER;
            case AT_LEAST -> Test.AT_LEAST;
            case IS_NULL -> Test.IS_NULL;
            case IS_NOT_NULL -> Test.IS_NOT_NULL;
        };
    }
}
