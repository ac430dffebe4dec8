package octa.format.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import octa.format.MemoryFile;
import octa.format.ReadOptions;
import octa.format.RowConsumer;
import octa.format.RowReader;
import octa.format.Value;
import octa.format.Value.Origin;
import octa.run.Run;

/** All that a reader gave for one file. {@code leftOut} names each part, and {@code contents} stands for it. */
public record RowsRead(List<List<Value>> rows, List<String> leftOut, List<String> contents) implements RowConsumer {
    public static RowsRead of(RowReader reader, byte[] bytes, ReadOptions options) throws IOException {
        var file = new MemoryFile("t." + options.extension(), bytes);
        var read = new RowsRead(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        reader.readRows(file, reader.read(file, options, new Run()), options, read, new Run());
        return read;
    }

    public static Value text(String text) {
        return new Value.Written(text, Origin.BARE);
    }

    public static Value quoted(String text) {
        return new Value.Written(text, Origin.QUOTED);
    }

    /** As a cell of a text table. */
    public static Value number(long value) {
        return text(Long.toString(value));
    }

    public static Value literal(String text) {
        return new Value.Written(text, Origin.LITERAL);
    }

    public static Value string(String text) {
        return new Value.Written(text, Origin.STRING);
    }

    @Override
    public void row(long number, Value[] cells) {
        rows.add(List.of(cells));
    }

    @Override
    public void leftOut(String what, String remedy, String content) {
        leftOut.add(what);
        contents.add(content);
    }
}
