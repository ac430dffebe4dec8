package octa.format.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import octa.format.FormatException;
import octa.format.Value;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the commonest kind of column a batch at a time: one that is not nested, and is stored plain or by a
 * dictionary. Parquet's own reader, which takes every other kind, makes several calls for each value.
 */
final class FlatColumn {
    private final SchemaNode node;
    private final LeafValues values;
    private final ColumnPages pages;
    private final int[] levels;
    private final int[] ids;
    private int leftInPage;
    private @Nullable HybridRuns definitions;
    private @Nullable HybridRuns indexes;
    private ByteBuffer plain = ByteBuffer.allocate(0);

    FlatColumn(SchemaNode node, LeafValues values, ColumnPages pages, int batchRows) throws IOException {
        this.node = node;
        this.values = values;
        this.pages = pages;
        this.levels = new int[batchRows];
        // A required column stores no levels, and all of its values are there.
        Arrays.fill(levels, 1);
        this.ids = new int[batchRows];
        DictionaryPage dictionary = pages.readDictionaryPage();
        if (dictionary != null) {
            values.setDictionary(dictionary.getEncoding().initDictionary(values.descriptor(), dictionary));
        }
    }

    /** For a top-level column. parquet-java names BIT_PACKED for levels that are not stored at all, beside RLE for the rest. */
    static boolean reads(SchemaNode node, ColumnMetaData chunk) {
        Set<String> encodings = Objects.requireNonNull(chunk.encodings).stream()
                .map(String::valueOf)
                .collect(Collectors.toSet());
        return node.physical() != Type.BOOLEAN
                && (node.definition() == 0 || encodings.contains("RLE") || !encodings.contains("BIT_PACKED"))
                && Set.of("PLAIN", "PLAIN_DICTIONARY", "RLE_DICTIONARY", "RLE", "BIT_PACKED")
                        .containsAll(encodings);
    }

    /** Puts the next value into this column of each row. */
    void fill(Value[][] rows, int column) throws IOException {
        for (int row = 0; row < rows.length; ) {
            if (leftInPage == 0) {
                nextPage();
            }
            int count = Math.min(leftInPage, rows.length - row);
            int defined = readLevels(count);
            if (indexes != null) {
                indexes.read(ids, defined);
                lookUp(rows, row, count, column);
            } else {
                readPlain(rows, row, count, column);
            }
            row += count;
            leftInPage -= count;
        }
    }

    /** Returns how many of the values are not null. */
    private int readLevels(int count) throws FormatException {
        if (definitions == null) {
            return count;
        }
        definitions.read(levels, count);
        int defined = 0;
        int seen = 0;
        for (int i = 0; i < count; i++) {
            defined += levels[i];
            seen |= levels[i];
        }
        if (seen > 1) {
            throw node.invalid("has a definition level that its type cannot have");
        }
        return defined;
    }

    private void lookUp(Value[][] rows, int first, int count, int column) {
        for (int i = 0, next = 0; i < count; i++) {
            rows[first + i][column] = levels[i] == 0 ? Value.NULL : values.ofDictionary(ids[next++]);
        }
    }

    private void readPlain(Value[][] rows, int first, int count, int column) {
        Type physical = node.physical();
        int width = physical == Type.INT96 ? 12 : node.element().getType_length();
        for (int i = 0; i < count; i++) {
            Value[] cells = rows[first + i];
            if (levels[i] == 0) {
                cells[column] = Value.NULL;
            } else if (physical == Type.INT64) {
                cells[column] = values.ofLong(plain.getLong());
            } else if (physical == Type.DOUBLE) {
                cells[column] = new Value.Real(plain.getDouble(), Double.SIZE);
            } else if (physical == Type.INT32) {
                cells[column] = values.ofInt(plain.getInt());
            } else if (physical == Type.FLOAT) {
                cells[column] = new Value.Real(plain.getFloat(), Float.SIZE);
            } else {
                cells[column] = values.ofBytes(take(physical == Type.BYTE_ARRAY ? plain.getInt() : width));
            }
        }
    }

    private byte[] take(int length) {
        int start = plain.arrayOffset() + plain.position();
        plain.position(plain.position() + Objects.checkIndex(length, plain.remaining() + 1));
        return Arrays.copyOfRange(plain.array(), start, start + length);
    }

    private void nextPage() throws IOException {
        DataPage page = pages.readPage();
        leftInPage = page.getValueCount();
        boolean optional = node.definition() == 1;
        Encoding encoding;
        if (page instanceof DataPageV2 second) {
            encoding = second.getDataEncoding();
            definitions = optional ? new HybridRuns(buffer(second.getDefinitionLevels()), 1) : null;
            plain = buffer(second.getData());
        } else {
            var first = (DataPageV1) page;
            if (optional && first.getDlEncoding() != Encoding.RLE) {
                throw unlisted();
            }
            encoding = first.getValueEncoding();
            plain = buffer(first.getBytes());
            definitions = optional ? new HybridRuns(ByteBuffer.wrap(take(plain.getInt())), 1) : null;
        }
        if (encoding != Encoding.PLAIN && !encoding.usesDictionary()) {
            throw unlisted();
        }
        // A page of nothing but nulls may lack even the width of its indexes.
        indexes = encoding.usesDictionary() ? new HybridRuns(plain, plain.hasRemaining() ? plain.get() : 0) : null;
    }

    private FormatException unlisted() {
        return node.invalid("has a page in an encoding that the footer does not list");
    }

    private static ByteBuffer buffer(BytesInput bytes) throws IOException {
        return bytes.toInputStream().slice((int) bytes.size()).slice().order(ByteOrder.LITTLE_ENDIAN);
    }
}
