package octa.format.arrow;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import octa.format.BatchConsumer;
import octa.format.FileSchema;
import octa.format.ReadOptions;
import octa.format.RowReader;
import octa.format.support.FileWindow;
import octa.format.support.Limits;
import octa.format.support.Magic;
import octa.format.support.Refusals;
import octa.format.support.RowEmitter;
import octa.format.support.SchemaCache;
import octa.format.support.Slice;
import octa.format.support.WriterNotes;
import octa.run.Run;
import octa.schema.Column;
import octa.schema.Schema;
import octa.storage.io.RangeFile;

/** The content decides between the layouts, since writers use the extensions loosely. */
@Singleton
public final class ArrowReader implements RowReader {
    private final SchemaCache cache = new SchemaCache();

    @Override
    public String name() {
        return "Arrow IPC";
    }

    @Override
    public List<String> extensions() {
        return List.of("arrow", "arrows", "feather", "ipc");
    }

    @Override
    public boolean recognises(byte[] head) {
        var start = new Slice(head);
        return ((Magic.ARROW.starts(start) || Magic.FEATHER_1.starts(start)) && !Magic.isText(start))
                || Frame.startsStream(start);
    }

    @Override
    public FileSchema read(RangeFile file, ReadOptions options, Run run) throws IOException {
        try (var window = new FileWindow(file)) {
            Slice head = window.head();
            if (Magic.ARROW.couldStart(head)) {
                Slice footer = footer(window, Magic.ARROW);
                return cache.get(key("footer", footer), () -> ArrowSchemas.ofFooter(footer));
            }
            if (Magic.FEATHER_1.couldStart(head)) {
                Slice footer = footer(window, Magic.FEATHER_1);
                return cache.get(key("feather", footer), () -> FeatherTable.schema(footer));
            }
            if (!Frame.isMarked(head) && !Frame.startsStream(head)) {
                throw Refusals.wrongFormat("an Arrow IPC file or stream", head);
            }
            Slice message = firstMessage(window, head);
            return cache.get(key("message", message), () -> ArrowSchemas.ofMessage(message));
        }
    }

    @Override
    public FileSchema rowSchema(RangeFile file, ReadOptions options, Run run) throws IOException {
        return notes(file, read(file, options, run).schema()).rowSchema();
    }

    private static WriterNotes notes(RangeFile file, Schema stored) throws IOException {
        try (var window = new FileWindow(file)) {
            Slice head = window.head();
            ArrowNotes notes = Magic.FEATHER_1.starts(head)
                    ? ArrowNotes.NONE
                    : Magic.ARROW.starts(head)
                            ? ArrowNotes.ofFooter(footer(window, Magic.ARROW))
                            : ArrowNotes.ofMessage(firstMessage(window, head));
            return new WriterNotes(stored, notes.metadata(), notes.extensions(), Map.of(), -1);
        }
    }

    @Override
    public void readBatches(RangeFile file, FileSchema schema, ReadOptions options, BatchConsumer batches, Run run)
            throws IOException {
        Slice footer;
        try (var window = new FileWindow(file)) {
            Slice head = window.head();
            if (Magic.FEATHER_1.starts(head)) {
                throw Refusals.unsupported("the rows of Feather version 1");
            }
            footer = Magic.ARROW.starts(head) ? footer(window, Magic.ARROW) : null;
        }
        Schema stored = read(file, options, run).schema();
        List<Column> columns = stored.columns();
        RowEmitter.guard(batches.after(notes(file, stored)::apply), run, rows -> {
            if (footer == null) {
                ArrowRows.ofStream(file, columns, rows);
            } else {
                ArrowRows.ofFile(file, footer, columns, rows);
            }
        });
    }

    /** Bytes that are valid in one layout are not in another. */
    private static List<Slice> key(String layout, Slice bytes) {
        return List.of(Slice.of(layout), bytes);
    }

    /** A file has its schema at both ends. Readers use the footer's, and some writers frame the other wrongly. */
    private static Slice footer(FileWindow window, Magic magic) throws IOException {
        Slice tail = window.tail();
        int trailer = Integer.BYTES + magic.length();
        if (tail.length() < magic.length() + trailer || !magic.ends(tail)) {
            throw Refusals.truncated("it starts as an Arrow file but has no footer");
        }
        return window.footer(Integer.toUnsignedLong(tail.int32(tail.length() - trailer)), trailer);
    }

    private static Slice firstMessage(FileWindow window, Slice head) throws IOException {
        Frame frame = Frame.of(head);
        if (frame != null && (frame.length() <= 0 || frame.length() > Math.max(window.size(), MAX_BYTES))) {
            throw Refusals.corrupt(
                    "it declares a schema of " + frame.length() + " bytes in a file of " + window.size());
        }
        if (frame == null || frame.length() > window.size() - frame.offset()) {
            throw Refusals.truncated("the stream ends inside its schema");
        }
        return window.read(frame.offset(), Limits.bytes(frame.length(), "schema"));
    }
}
