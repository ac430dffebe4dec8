package octa.format.support;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.Schema;

/**
 * The parts of one table repeat the same schema bytes, which need decoding only once. Files with equal columns share
 * one instance even where their bytes differ, as they do when pandas notes each file's row count.
 */
public final class SchemaCache {
    private static final int MAX_WEIGHT = 16 << 20;

    /** Roughly the bytes that an entry, or a type in it, takes beside its text. */
    private static final int OVERHEAD = 100;

    private final Map<List<Slice>, FileSchema> byBytes = new ConcurrentHashMap<>();
    private final Map<Columns, FileSchema> byColumns = new HashMap<>();
    private long weight;

    /** Equal schemas can differ in their field ids. */
    private record Columns(FileSchema schema, List<Integer> fieldIds) {}

    @FunctionalInterface
    public interface Decoder {
        Schema decode() throws FormatException;
    }

    @FunctionalInterface
    public interface FileDecoder {
        FileSchema.Stored decode() throws FormatException;
    }

    /** {@code bytes} must be all that the decoder's answer depends on. */
    public FileSchema get(List<Slice> bytes, Decoder decoder) throws FormatException {
        return getFile(bytes, () -> new FileSchema.Stored(decoder.decode()));
    }

    public FileSchema getFile(List<Slice> bytes, FileDecoder decoder) throws FormatException {
        FileSchema known = byBytes.get(bytes);
        return known != null ? known : add(bytes, decoder.decode());
    }

    private synchronized FileSchema add(List<Slice> bytes, FileSchema.Stored file) {
        Schema schema = file.schema();
        var columns = new Columns(file, schema.fieldIds());
        FileSchema shared = byColumns.get(columns);
        long keyWeight = OVERHEAD;
        for (Slice slice : bytes) {
            keyWeight += slice.length();
        }
        long added = keyWeight + (shared == null ? weight(schema.columns()) : 0);
        if (shared == null) {
            shared = file;
        }
        if (weight + added > MAX_WEIGHT) {
            byBytes.clear();
            byColumns.clear();
            weight = 0;
            added = keyWeight + weight(schema.columns());
        }
        if (added <= MAX_WEIGHT) {
            // A slice would keep the whole footer around it alive.
            var copies = new ArrayList<Slice>();
            for (Slice slice : bytes) {
                copies.add(new Slice(slice.toArray()));
            }
            byBytes.put(copies, shared);
            byColumns.putIfAbsent(columns, shared);
            weight += added;
        }
        return shared;
    }

    private static long weight(List<Column> columns) {
        long sum = 0;
        for (Column column : columns) {
            sum += column.name().length() + weight(column.type());
        }
        return sum;
    }

    private static long weight(DataType type) {
        return OVERHEAD
                + switch (type) {
                    case DataType.Struct struct -> weight(struct.fields());
                    case DataType.Union union -> weight(union.members());
                    case DataType.ListOf list -> weight(list.element());
                    case DataType.FixedSizeList list -> weight(list.element());
                    case DataType.MapOf map -> weight(map.key()) + weight(map.value());
                    case DataType.Dictionary dictionary -> weight(dictionary.value());
                    case DataType.RunEndEncoded encoded -> weight(encoded.value());
                    default -> 0;
                };
    }
}
