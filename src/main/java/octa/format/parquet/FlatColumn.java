package octa.format.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import octa.format.ColumnVector;
import octa.format.FormatException;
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
    /** A longer dictionary of numbers saves no work, and would take much memory once it is made canonical. */
    private static final int MAX_SHARED_NUMBERS = 4096;

    private final SchemaNode node;
    private final ColumnPages pages;
    private final PlainValues plainValues;
    private final int[] levels;
    private final int[] ids;
    private final int[] places;
    private final boolean[] nulls;
    private final ColumnVector dictionary;
    private final int dictionarySize;
    private int leftInPage;
    private @Nullable HybridRuns definitions;
    private @Nullable HybridRuns indexes;

    FlatColumn(SchemaNode node, LeafValues values, ColumnPages pages, int batchRows) throws IOException {
        this.node = node;
        this.pages = pages;
        this.plainValues = new PlainValues(node, values);
        this.levels = new int[batchRows];
        this.ids = new int[batchRows];
        this.places = new int[batchRows];
        this.nulls = new boolean[batchRows];
        DictionaryPage page = pages.readDictionaryPage();
        var entries = new PlainValues(node, values);
        if (page != null) {
            entries.start(buffer(page.getBytes()));
        }
        this.dictionarySize = page == null ? 0 : page.getDictionarySize();
        this.dictionary = entries.read(dictionarySize);
    }

    /** For a top-level column. parquet-java names BIT_PACKED for levels that are not stored at all, beside RLE for the rest. */
    static boolean reads(SchemaNode node, ColumnMetaData chunk) {
        Set<String> encodings = new HashSet<>();
        Objects.requireNonNull(chunk.encodings).forEach(encoding -> encodings.add(String.valueOf(encoding)));
        return (node.definition() == 0 || encodings.contains("RLE") || !encodings.contains("BIT_PACKED"))
                && Set.of("PLAIN", "PLAIN_DICTIONARY", "RLE_DICTIONARY", "RLE", "BIT_PACKED")
                        .containsAll(encodings);
    }

    /** How many values the next {@link #read} can give. A batch ends with a page, since its strings lie in that page. */
    int available() throws IOException {
        if (leftInPage == 0) {
            nextPage();
        }
        return leftInPage;
    }

    ColumnVector read(int count) throws FormatException {
        leftInPage -= count;
        int defined = readLevels(count);
        ColumnVector values;
        if (indexes == null) {
            values = plainValues.read(defined);
        } else {
            indexes.read(ids, defined);
            checkIds(defined);
            if (dictionary instanceof ColumnVector.Binaries || dictionarySize <= MAX_SHARED_NUMBERS) {
                for (int row = 0; defined < count && row < count; row++) {
                    places[row] = defined == 0 ? 0 : ids[places[row]];
                }
                return new ColumnVector.Indexed(
                        dictionary, dictionarySize, defined < count ? places : ids, defined < count ? nulls : null);
            }
            values = dictionary.select(defined == ids.length ? ids : Arrays.copyOf(ids, defined));
        }
        return defined == count ? values : new ColumnVector.Indexed(values, defined, places, nulls);
    }

    /** Returns how many of the values are not null. If some are, it gives each row the place of a value among the others. */
    private int readLevels(int count) throws FormatException {
        if (definitions == null || definitions.skipOnes(count)) {
            return count;
        }
        definitions.read(levels, count);
        int defined = 0;
        int seen = 0;
        for (int row = 0; row < count; row++) {
            int level = levels[row];
            nulls[row] = level == 0;
            places[row] = defined & -level;
            defined += level;
            seen |= level;
        }
        if (seen > 1) {
            throw node.invalid("has a definition level that its type cannot have");
        }
        return defined;
    }

    private void checkIds(int count) throws FormatException {
        int outside = 0;
        for (int i = 0; i < count; i++) {
            outside |= ids[i] | (dictionarySize - 1 - ids[i]);
        }
        if (outside < 0) {
            throw node.invalid("has a value that its dictionary lacks");
        }
    }

    private void nextPage() throws IOException {
        DataPage page = pages.readPage();
        leftInPage = page.getValueCount();
        boolean optional = node.definition() == 1;
        Encoding encoding;
        ByteBuffer body;
        if (page instanceof DataPageV2 second) {
            encoding = second.getDataEncoding();
            definitions = optional ? new HybridRuns(buffer(second.getDefinitionLevels()), 1) : null;
            body = buffer(second.getData());
        } else {
            var first = (DataPageV1) page;
            if (optional && first.getDlEncoding() != Encoding.RLE) {
                throw unlisted();
            }
            encoding = first.getValueEncoding();
            body = buffer(first.getBytes());
            definitions = optional ? new HybridRuns(counted(body), 1) : null;
        }
        // A page of nothing but nulls may lack even the width of its indexes.
        indexes = encoding.usesDictionary() ? new HybridRuns(body, body.hasRemaining() ? body.get() : 0) : null;
        if (encoding == Encoding.RLE && node.physical() == Type.BOOLEAN) {
            plainValues.startRuns(new HybridRuns(body.hasRemaining() ? counted(body) : body, 1));
        } else if (encoding == Encoding.PLAIN) {
            plainValues.start(body);
        } else if (indexes == null) {
            throw unlisted();
        }
    }

    /** Takes bytes that have their length before them. */
    private static ByteBuffer counted(ByteBuffer body) {
        int length = body.getInt();
        ByteBuffer taken = body.slice(body.position(), length).order(ByteOrder.LITTLE_ENDIAN);
        body.position(body.position() + length);
        return taken;
    }

    private FormatException unlisted() {
        return node.invalid("has a page in an encoding that the footer does not list");
    }

    private static ByteBuffer buffer(BytesInput bytes) throws IOException {
        return bytes.toInputStream().slice((int) bytes.size()).slice().order(ByteOrder.LITTLE_ENDIAN);
    }
}
