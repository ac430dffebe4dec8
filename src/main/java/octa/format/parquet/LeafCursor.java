package octa.format.parquet;

import octa.format.FormatException;
import octa.format.Value;
import octa.format.parquet.page.CheckedPages;
import octa.format.support.Refusals;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;

/** Steps through the values of one column chunk, which Parquet's column reader decodes. */
final class LeafCursor extends PrimitiveConverter {
    private final SchemaNode node;
    private final LeafValues values;
    private final ColumnReader reader;
    private long left;

    /** A few bytes can repeat a null any number of times, and a row is held whole. */
    private final long maxInRow = Runtime.getRuntime().maxMemory() / 256;

    private long inRow;
    private Value current = Value.NULL;

    LeafCursor(SchemaNode node, LeafValues values, PageReader pages) {
        this.node = node;
        this.values = values;
        this.left = pages.getTotalValueCount();
        this.reader = new ColumnReaderImpl(
                values.descriptor(),
                new CheckedPages(node.name(), node.repetition(), node.definition(), pages),
                this,
                null);
    }

    int definitionLevel() {
        return reader.getCurrentDefinitionLevel();
    }

    /** 0 after the last value. */
    int repetitionLevel() {
        return reader.getCurrentRepetitionLevel();
    }

    Value next() throws FormatException {
        if (--left < 0) {
            throw node.invalid("has fewer values than its rows need");
        }
        inRow = reader.getCurrentRepetitionLevel() == 0 ? 1 : inRow + 1;
        if (inRow > maxInRow) {
            throw Refusals.tooLarge("a row has more than " + maxInRow + " items in " + Refusals.quoted(node.name()));
        }
        int level = reader.getCurrentDefinitionLevel();
        if (level == node.definition()) {
            reader.writeCurrentValueToConverter();
        } else if (level < node.definition()) {
            current = Value.NULL;
        } else {
            throw node.invalid("has a definition level that its type cannot have");
        }
        reader.consume();
        return current;
    }

    void requireEnd() throws FormatException {
        if (left != 0) {
            throw node.invalid("has more values than its rows need");
        }
    }

    @Override
    public boolean hasDictionarySupport() {
        return true;
    }

    @Override
    public void setDictionary(Dictionary dictionary) {
        values.setDictionary(dictionary);
    }

    @Override
    public void addValueFromDictionary(int id) {
        current = values.ofDictionary(id);
    }

    @Override
    public void addBoolean(boolean value) {
        current = new Value.Bool(value);
    }

    @Override
    public void addInt(int value) {
        current = values.ofInt(value);
    }

    @Override
    public void addLong(long value) {
        current = values.ofLong(value);
    }

    @Override
    public void addFloat(float value) {
        current = new Value.Real(value, Float.SIZE);
    }

    @Override
    public void addDouble(double value) {
        current = new Value.Real(value, Double.SIZE);
    }

    @Override
    public void addBinary(Binary value) {
        current = values.ofBinary(value);
    }
}
