package octa.data.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import octa.format.Value;

/** Writes the rows of one file as bytes that are equal exactly for equal rows. One thread uses it for each row in turn. */
public final class RowEncoder {
    private static final long SECONDS_PER_DAY = 86_400;

    private final int[] places;
    private final CellRule[] rules;
    private final int[] ends;
    private final RowBytes out = new RowBytes();

    RowEncoder(int[] places, CellRule[] rules) {
        this.places = places;
        this.rules = rules;
        this.ends = new int[places.length];
    }

    public void encode(Value[] cells) {
        encode(cells, places.length);
    }

    /** Only the plan's first so many columns. */
    public void encode(Value[] cells, int columns) {
        out.rewind(0);
        for (int column = 0; column < columns; column++) {
            write(cell(cells, column), rules[column]);
            ends[column] = out.length();
        }
    }

    /** Valid until the next row, and longer than the row. */
    public byte[] bytes() {
        return out.array();
    }

    /** The length of the last row's first so many columns. */
    public int length(int columns) {
        return columns == 0 ? 0 : ends[columns - 1];
    }

    public int length() {
        return out.length();
    }

    /** The compared cells of a row, in the plan's order. */
    public List<Value> select(Value[] cells) {
        return IntStream.range(0, places.length)
                .mapToObj(column -> cell(cells, column))
                .toList();
    }

    private Value cell(Value[] cells, int column) {
        return places[column] < 0 ? Value.NULL : cells[places[column]];
    }

    /** The commonest kinds are tested first, and the rest are kept apart so that this stays small enough to inline. */
    @SuppressWarnings("IfChainToSwitch")
    private void write(Value value, CellRule rule) {
        if (value instanceof Value.Int number) {
            NumberTokens.write(number.value(), rule.isTolerant(), out);
        } else if (value instanceof Value.Text text) {
            string(text.utf8(), rule);
        } else if (value instanceof Value.Real number) {
            NumberTokens.write(number.value(), rule.isTolerant(), out);
        } else if (value instanceof Value.Timestamp time) {
            seconds(RowBytes.TIMESTAMP, time.epochSecond(), time.nano());
        } else {
            writeOther(value, rule);
        }
    }

    private void writeOther(Value value, CellRule rule) {
        switch (value) {
            case Value.Written text -> write(rule.resolve(text), rule);
            case Value.Null _ -> {
                rule.noteEmpty();
                out.tag(RowBytes.NULL);
            }
            case Value.Decimal number -> NumberTokens.write(number.value(), rule.isTolerant(), out);
            case Value.Bool truth -> out.tag(truth.value() ? RowBytes.TRUE : RowBytes.FALSE);
            case Value.Date date -> seconds(RowBytes.TIMESTAMP, date.epochDay() * SECONDS_PER_DAY, 0);
            case Value.Bytes bytes -> string(bytes.bytes(), rule);
            case Value.Time time -> out.word(RowBytes.TIME, time.nanoOfDay());
            case Value.Duration time -> seconds(RowBytes.DURATION, time.seconds(), time.nano());
            case Value.Interval interval -> {
                out.tag(RowBytes.INTERVAL);
                out.word(RowBytes.COUNT, interval.months());
                out.word(RowBytes.COUNT, interval.days());
                out.word(RowBytes.COUNT, interval.nanos());
                out.tag(RowBytes.END);
            }
            case Value.ListOf list -> {
                out.tag(RowBytes.LIST);
                list.items().forEach(item -> write(item, rule.element()));
                out.tag(RowBytes.END);
            }
            case Value.Struct object
            when rule.objectsAreMaps() ->
                map(
                        object.names().stream()
                                .<Value>map(name -> new Value.Written(name, null))
                                .toList(),
                        object.values(),
                        rule);
            case Value.Struct struct -> struct(struct.names(), struct.values(), rule);
            case Value.MapOf map -> map(map.keys(), map.values(), rule);
            case Value.Int _, Value.Text _, Value.Real _, Value.Timestamp _ -> write(value, rule);
        }
    }

    private void string(byte[] bytes, CellRule rule) {
        if (bytes.length == 0 && rule.emptyIsNull()) {
            writeOther(Value.NULL, rule);
        } else {
            out.string(bytes);
        }
    }

    private void seconds(byte tag, long seconds, int nano) {
        out.tag(tag);
        out.word(RowBytes.COUNT, seconds);
        out.word(RowBytes.COUNT, nano);
        out.tag(RowBytes.END);
    }

    /** By name. A null field is left out, as a JSON writer may leave it out. */
    private void struct(List<String> names, List<Value> values, CellRule rule) {
        out.tag(RowBytes.STRUCT);
        for (int field : order(names.size(), Comparator.comparing(names::get))) {
            String name = names.get(field);
            if (!rule.drops(name) && (rule.namesRepeat() || !(values.get(field) instanceof Value.Null))) {
                out.string(name.getBytes(UTF_8));
                write(values.get(field), rule.field(name));
            }
        }
        out.tag(RowBytes.END);
    }

    /** By key. Entries with one key keep their order, since readers take the last of them. */
    private void map(List<Value> keys, List<Value> values, CellRule rule) {
        int start = out.length();
        List<byte[]> written = new ArrayList<>(keys.size());
        for (Value key : keys) {
            write(key, rule.key());
            written.add(Arrays.copyOfRange(out.array(), start, out.length()));
            out.rewind(start);
        }
        out.tag(RowBytes.MAP);
        for (int entry : order(keys.size(), Comparator.comparing(written::get, Arrays::compare))) {
            out.tokens(written.get(entry));
            write(values.get(entry), rule.value());
        }
        out.tag(RowBytes.END);
    }

    private static Integer[] order(int count, Comparator<Integer> by) {
        var order = new Integer[count];
        Arrays.setAll(order, Integer::valueOf);
        Arrays.sort(order, by);
        return order;
    }
}
