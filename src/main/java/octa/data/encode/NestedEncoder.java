package octa.data.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import octa.data.cell.CellColumn;
import octa.data.cell.CellKind;
import octa.data.cell.TokenBuffer;
import octa.data.column.ColumnNode;
import octa.data.rule.Rules;
import octa.format.ColumnVector;
import octa.format.Value;
import octa.format.Value.Origin;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.Types;
import org.jspecify.annotations.Nullable;

/** Writes a list, a struct, a map or an interval as tokens, which are the bytes of its cell. */
final class NestedEncoder {
    /** The words of {@link CellKind#OPEN}. */
    static final int LIST = 0;

    static final int STRUCT = 1;
    static final int MAP = 2;
    static final int INTERVAL = 3;

    /** Makes the encoder of something inside. The node is null if no type foretold it. */
    interface Children {
        ColumnEncoder of(@Nullable ColumnNode node, DataType type);
    }

    /** A struct's field, under the name by which it is compared. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Member(int place, String name, byte[] utf8, ColumnEncoder encoder) {}

    private final ColumnEncoder outer;
    private final ColumnNode node;
    private final Rules rules;
    private final Children children;
    private final Map<String, ColumnEncoder> inside = new HashMap<>();
    private final TokenBuffer own = new TokenBuffer();
    private final Value[] leaf = new Value[1];
    private final ColumnVector leaves = new ColumnVector.Values(leaf);
    private final CellColumn leafCell;
    private List<String> knownNames = List.of();
    private List<Member> members = List.of();

    NestedEncoder(ColumnEncoder outer, Rules rules, Children children) {
        this.outer = outer;
        this.node = outer.cells.node;
        this.rules = rules;
        this.children = children;
        this.leafCell = new CellColumn(outer.cells.hash);
    }

    void put(CellColumn out, int row, Value value) {
        own.setLength(0);
        out.residues[row] += write(value, own);
        out.setBytes(row, CellKind.NESTED, own.copyFrom(0), 0, own.length());
    }

    /** Returns the sum of the residues of the values inside. */
    private long write(Value value, TokenBuffer out) {
        long residue = 0;
        switch (value) {
            case Value.ListOf list -> {
                ColumnEncoder element =
                        child("[]", node.element(), Objects.requireNonNullElse(Types.element(outer.type), Simple.NULL));
                out.token(CellKind.OPEN, LIST);
                for (Value item : list.items()) {
                    residue = 31 * residue + element.nested().write(item, out);
                }
            }
            case Value.Struct object
            when node.objectsAreMaps() -> {
                List<Value> keys = object.names().stream()
                        .<Value>map(name -> new Value.Written(name, Origin.STRING))
                        .toList();
                residue = map(keys, object.values(), out);
            }
            case Value.Struct struct -> residue = struct(struct, out);
            case Value.MapOf map -> residue = map(map.keys(), map.values(), out);
            case Value.Interval interval -> {
                out.token(CellKind.OPEN, INTERVAL);
                out.token(CellKind.INTEGER, interval.months());
                out.token(CellKind.INTEGER, interval.days());
                out.token(CellKind.INTEGER, interval.nanos());
            }
            default -> {
                return leaf(value, out);
            }
        }
        out.token(CellKind.END, 0);
        return residue;
    }

    private long leaf(Value value, TokenBuffer out) {
        leaf[0] = value;
        outer.encode(leaves, 1, leafCell);
        if (!node.rules().tolerances().isEmpty() && leafCell.kind(0) >= CellKind.BIG) {
            out.token(CellKind.LOOSE, node.id());
        }
        leafCell.write(0, out);
        return outer.cells.doubtful ? leafCell.residues[0] : 0;
    }

    /** By name. A null field is left out, as a JSON writer may leave it out. */
    private long struct(Value.Struct struct, TokenBuffer out) {
        long residue = 0;
        out.token(CellKind.OPEN, STRUCT);
        for (Member member : members(struct.names())) {
            Value value = struct.values().get(member.place);
            if (!node.drops(member.name, value instanceof Value.Null)) {
                int start = out.length();
                out.bytes(CellKind.STRING, member.utf8, 0, member.utf8.length);
                int afterName = out.length();
                long inner = member.encoder.nested().write(value, out);
                if (out.array()[afterName] == CellKind.NULL && !node.namesRepeat()) {
                    out.setLength(start);
                } else {
                    residue = 31 * residue + inner;
                }
            }
        }
        return residue;
    }

    /** Most structs of a column have the names of the one before. */
    private List<Member> members(List<String> names) {
        if (!names.equals(knownNames)) {
            knownNames = names;
            members = IntStream.range(0, names.size())
                    .mapToObj(place -> {
                        String name = rules.fold(names.get(place));
                        ColumnNode field = node.field(name);
                        ColumnEncoder encoder = field == null
                                ? child("?", null, Simple.NULL)
                                : child("." + name, field, Types.field(outer.type, names.get(place)));
                        return new Member(place, name, name.getBytes(UTF_8), encoder);
                    })
                    .sorted(Comparator.comparing(Member::name))
                    .toList();
        }
        return members;
    }

    /** By key. Entries with one key keep their order, since readers take the last of them. */
    private long map(List<Value> keys, List<Value> values, TokenBuffer out) {
        var declared = outer.type instanceof DataType.MapOf map ? map : new DataType.MapOf(Simple.NULL, Simple.NULL);
        NestedEncoder keyEncoder = child("key", node.key(), declared.key()).nested();
        NestedEncoder valueEncoder =
                child("value", node.value(), declared.value()).nested();
        int start = out.length();
        List<byte[]> written = new ArrayList<>(keys.size());
        var residues = new long[keys.size()];
        for (Value key : keys) {
            residues[written.size()] = keyEncoder.write(key, out);
            written.add(out.copyFrom(start));
            out.setLength(start);
        }
        var order = new Integer[keys.size()];
        Arrays.setAll(order, Integer::valueOf);
        Arrays.sort(order, Comparator.comparing(written::get, Arrays::compare));
        long residue = 0;
        out.token(CellKind.OPEN, MAP);
        for (int entry : order) {
            out.append(written.get(entry), 0, written.get(entry).length);
            residue = 31 * (31 * residue + residues[entry]) + valueEncoder.write(values.get(entry), out);
        }
        return residue;
    }

    private ColumnEncoder child(String step, @Nullable ColumnNode inner, DataType type) {
        ColumnEncoder encoder = inside.get(step);
        if (encoder == null) {
            encoder = children.of(inner, Types.decoded(type));
            inside.put(step, encoder);
        }
        return encoder;
    }
}
