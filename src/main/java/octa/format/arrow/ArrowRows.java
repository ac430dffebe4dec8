package octa.format.arrow;

import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import octa.format.Batch;
import octa.format.ColumnVector;
import octa.format.FormatException;
import octa.format.Value;
import octa.format.support.ReadAhead;
import octa.format.support.Refusals;
import octa.format.support.RowEmitter;
import octa.format.support.Slice;
import octa.schema.Column;
import octa.schema.DataType;
import octa.storage.io.RangeFile;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Follows the messages of an Arrow file or stream, one record batch at a time. Arrow's own reader keeps batches off the
 * heap, and needs the JDK's internals to be opened for that.
 */
final class ArrowRows {
    /** The field whose values a dictionary holds, and their type. */
    private record Encoded(Field field, DataType values) {}

    private final Schema schema;
    private final List<Column> columns;
    private final ReadAhead in;
    private final RowEmitter rows;
    private final Map<Long, Encoded> encoded = new HashMap<>();
    private final Map<Long, List<Value>> dictionaries = new HashMap<>();

    private ArrowRows(Schema schema, List<Column> columns, ReadAhead in, RowEmitter rows) {
        this.schema = schema;
        this.columns = columns;
        this.in = in;
        this.rows = rows;
        for (int i = 0; i < columns.size(); i++) {
            findDictionaries(schema.fields(i), columns.get(i).type());
        }
    }

    static void ofFile(RangeFile file, Slice footerBytes, List<Column> columns, RowEmitter rows) throws IOException {
        Footer footer = Footer.getRootAsFooter(footerBytes.buffer());
        var reader = new ArrowRows(footer.schema(), columns, new ReadAhead(file, 0), rows);
        for (int i = 0; i < footer.dictionariesLength(); i++) {
            reader.readBlock(footer.dictionaries(i));
        }
        for (int i = 0; i < footer.recordBatchesLength(); i++) {
            reader.readBlock(footer.recordBatches(i));
        }
    }

    static void ofStream(RangeFile file, List<Column> columns, RowEmitter rows) throws IOException {
        var in = new ReadAhead(file, 0);
        var schema = new Schema();
        Objects.requireNonNull(next(in)).header(schema);
        var reader = new ArrowRows(schema, columns, in, rows);
        for (Message message = next(in); message != null; message = next(in)) {
            reader.read(message);
        }
        if (!in.isAtEnd()) {
            throw Refusals.unsupported("bytes after the end of the stream");
        }
    }

    /** Null at the end of the stream, whose marker is optional. */
    private static @Nullable Message next(ReadAhead in) throws IOException {
        if (in.isAtEnd()) {
            return null;
        }
        Slice first = in.take(Integer.BYTES);
        int length = (Frame.isMarked(first) ? in.take(Integer.BYTES) : first).int32(0);
        return length == 0 ? null : Message.getRootAsMessage(in.take(length).buffer());
    }

    private void readBlock(Block block) throws IOException {
        in.seek(block.offset());
        Message message = Objects.requireNonNull(next(in));
        in.seek(block.offset() + block.metaDataLength());
        read(message);
    }

    private void read(Message message) throws IOException {
        Slice body = in.take(message.bodyLength());
        switch (message.headerType()) {
            case MessageHeader.RecordBatch -> {
                var batch = (RecordBatch) message.header(new RecordBatch());
                var arrays = new ArrowArrays(buffers(message, batch, body), dictionaries);
                int count = Objects.checkIndex(Math.toIntExact(batch.length()), Integer.MAX_VALUE);
                if (!columns.isEmpty() && columns.stream().map(Column::type).allMatch(ArrowVectors::isFlat)) {
                    emitByColumn(arrays, count);
                } else {
                    emitByRow(arrays, count);
                }
            }
            case MessageHeader.DictionaryBatch -> {
                var batch = (DictionaryBatch) message.header(new DictionaryBatch());
                addDictionary(batch, new ArrowArrays(buffers(message, batch.data(), body), dictionaries));
            }
            default -> throw Refusals.corrupt("a message among its rows is not a batch");
        }
    }

    private BatchBuffers buffers(Message message, RecordBatch batch, Slice body) {
        ByteOrder order = schema.endianness() == Endianness.Big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        return new BatchBuffers(message, batch, body, order);
    }

    private void emitByColumn(ArrowArrays batch, int count) throws IOException {
        List<ArrowVectors.Source> arrays = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            arrays.add(batch.vectors(schema.fields(i), columns.get(i).type(), count));
        }
        for (int from = 0; from < count; ) {
            int size = Math.min(count - from, Batch.rowsFor(arrays.size(), 0));
            List<ColumnVector> vectors = new ArrayList<>();
            for (ArrowVectors.Source array : arrays) {
                vectors.add(array.slice(from, size));
            }
            rows.emit(size, vectors);
            from += size;
        }
    }

    private void emitByRow(ArrowArrays batch, int count) throws IOException {
        List<IntFunction<Value>> arrays = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            arrays.add(batch.column(schema.fields(i), columns.get(i).type(), count));
        }
        var cells = new Value[arrays.size()];
        for (int row = 0; row < count; row++) {
            for (int i = 0; i < cells.length; i++) {
                cells[i] = arrays.get(i).apply(row);
            }
            rows.emit(cells);
        }
    }

    private void addDictionary(DictionaryBatch batch, ArrowArrays arrays) throws FormatException {
        Encoded of = Objects.requireNonNull(encoded.get(batch.id()));
        int count = Math.toIntExact(batch.data().length());
        IntFunction<Value> array = arrays.column(of.field, of.values, count);
        List<Value> values = batch.isDelta() ? Objects.requireNonNull(dictionaries.get(batch.id())) : new ArrayList<>();
        for (int i = 0; i < count; i++) {
            values.add(array.apply(i));
        }
        dictionaries.put(batch.id(), values);
    }

    private void findDictionaries(Field field, DataType type) {
        DataType values = type;
        if (type instanceof DataType.Dictionary dictionary) {
            values = dictionary.value();
            encoded.put(field.dictionary().id(), new Encoded(field, values));
        }
        List<DataType> children = ArrowArrays.children(values);
        for (int i = 0; i < children.size(); i++) {
            findDictionaries(field.children(i), children.get(i));
        }
    }
}
