package octa.format.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import octa.format.MemoryFile;
import octa.format.ReadOptions;
import octa.format.RowConsumer;
import octa.format.RowReader;
import octa.format.Value;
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
        return new Value.Written(text, null);
    }

    public static Value number(long value) {
        return new Value.Written(Long.toString(value), new Value.Int(value));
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
