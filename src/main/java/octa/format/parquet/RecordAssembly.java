package octa.format.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import octa.format.FormatException;
import octa.format.Value;
import octa.format.support.Refusals;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.Types;

/** Puts the values of one row group's columns together from their leaves, by repetition and definition levels. */
final class RecordAssembly {
    /** Gives the next value of a column or field. */
    @FunctionalInterface
    interface Assembler {
        Value next() throws FormatException;
    }

    /** Gives the pages of each leaf in turn. */
    @FunctionalInterface
    interface LeafPages {
        ColumnPages next(SchemaNode leaf) throws IOException;
    }

    private final LeafPages chunks;
    private final List<LeafCursor> leaves = new ArrayList<>();

    RecordAssembly(LeafPages chunks) {
        this.chunks = chunks;
    }

    void requireEnd() throws FormatException {
        for (LeafCursor leaf : leaves) {
            leaf.requireEnd();
        }
    }

    private Assembler[] fields(ColumnLayout.Fields layout, List<Column> columns) throws IOException {
        var fields = new Assembler[columns.size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = assembler(layout.fields().get(i), columns.get(i).type());
        }
        return fields;
    }

    /** {@code type} is the layout's own, with what the Arrow schema adds to it. */
    Assembler assembler(ColumnLayout layout, DataType type) throws IOException {
        int first = leaves.size();
        return switch (layout) {
            case ColumnLayout.Leaf leaf -> leaf(leaf.node(), type)::next;
            case ColumnLayout.Fields struct -> {
                List<Column> columns = Objects.requireNonNull(Types.fields(type));
                Assembler[] fields = fields(struct, columns);
                List<String> names = columns.stream().map(Column::name).toList();
                yield unless(first, struct.present(), Value.NULL, () -> {
                    var values = new Value[fields.length];
                    for (int i = 0; i < fields.length; i++) {
                        values[i] = fields[i].next();
                    }
                    return new Value.Struct(names, Arrays.asList(values));
                });
            }
            case ColumnLayout.Items list -> {
                Assembler item = assembler(list.item(), Objects.requireNonNull(Types.element(type)));
                Assembler items = unless(first, list.repeated().definition(), new Value.ListOf(List.of()), () -> {
                    var values = new ArrayList<Value>();
                    do {
                        values.add(item.next());
                    } while (continues(first, list.repeated()));
                    return new Value.ListOf(values);
                });
                yield unless(first, list.present(), Value.NULL, items);
            }
            case ColumnLayout.Entries map -> {
                Assembler key = assembler(map.key(), ((DataType.MapOf) type).key());
                Assembler value = assembler(map.value(), ((DataType.MapOf) type).value());
                Value empty = new Value.MapOf(List.of(), List.of());
                Assembler entries = unless(first, map.repeated().definition(), empty, () -> {
                    var keys = new ArrayList<Value>();
                    var values = new ArrayList<Value>();
                    do {
                        keys.add(key.next());
                        values.add(value.next());
                    } while (continues(first, map.repeated()));
                    return new Value.MapOf(keys, values);
                });
                yield unless(first, map.present(), Value.NULL, entries);
            }
        };
    }

    private boolean continues(int leaf, SchemaNode repeated) {
        return leaves.get(leaf).repetitionLevel() == repeated.repetition();
    }

    /**
     * Gives {@code absent} where the definition level is below {@code level}. Each leaf from {@code first} on then
     * holds one null in place of its values.
     */
    private Assembler unless(int first, int level, Value absent, Assembler present) throws FormatException {
        List<LeafCursor> inside = List.copyOf(leaves.subList(first, leaves.size()));
        if (inside.isEmpty()) {
            throw Refusals.unsupported("a struct without fields");
        }
        return () -> {
            if (inside.getFirst().definitionLevel() >= level) {
                return present.next();
            }
            for (LeafCursor leaf : inside) {
                if (!(leaf.next() instanceof Value.Null)) {
                    throw Refusals.corrupt("the fields of a column disagree about where it is null");
                }
            }
            return absent;
        };
    }

    private LeafCursor leaf(SchemaNode node, DataType type) throws IOException {
        var leaf = new LeafCursor(node, new LeafValues(node, Types.decoded(type)), chunks.next(node));
        leaves.add(leaf);
        return leaf;
    }
}
