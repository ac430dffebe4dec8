package octa.format.parquet;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.ReadOptions;
import octa.format.SchemaReader;
import octa.format.support.FileWindow;
import octa.format.support.Magic;
import octa.format.support.Refusals;
import octa.format.support.SchemaCache;
import octa.format.support.Slice;
import octa.run.Run;
import octa.schema.Schema;
import octa.storage.io.RangeFile;

@Singleton
public final class ParquetReader implements SchemaReader {
    /** The footer's length, and the magic bytes. */
    private static final int TRAILER = 8;

    private final SchemaCache cache = new SchemaCache();

    @Override
    public String name() {
        return "Parquet";
    }

    @Override
    public List<String> extensions() {
        return List.of("parquet", "parq", "pq");
    }

    @Override
    public boolean recognises(byte[] head) {
        var start = new Slice(head);
        return (Magic.PARQUET.starts(start) || Magic.ENCRYPTED_PARQUET.starts(start)) && !Magic.isText(start);
    }

    @Override
    public FileSchema read(RangeFile file, ReadOptions options, Run run) throws IOException {
        try (var window = new FileWindow(file)) {
            Footer footer = footer(window);
            return cache.get(List.of(footer.elements(), footer.arrowSchema()), () -> decode(footer));
        }
    }

    @Override
    public Map<String, Boolean> hasNulls(RangeFile file, ReadOptions options, Set<String> columns, Run run)
            throws IOException {
        try (var window = new FileWindow(file)) {
            return FileMetadata.hasNulls(footer(window), columns);
        }
    }

    private static Footer footer(FileWindow window) throws IOException {
        Slice tail = window.tail();
        if (tail.length() <= TRAILER || !Magic.PARQUET.ends(tail)) {
            throw withoutFooter(window.head(), tail);
        }
        long length = Integer.toUnsignedLong(tail.int32(tail.length() - TRAILER));
        return Footer.of(window.footer(length, TRAILER));
    }

    /** pandas notes each file's row count in the Arrow schema, so the stored one has a cache entry of its own. */
    private Schema decode(Footer footer) throws FormatException {
        Schema stored = cache.get(List.of(footer.elements()), () -> FileMetadata.schema(footer))
                .schema();
        return footer.arrowSchema().length() == 0 ? stored : ArrowHints.apply(stored, footer.arrowSchema());
    }

    private static FormatException withoutFooter(Slice head, Slice tail) {
        if (Magic.ENCRYPTED_PARQUET.starts(head) && tail.length() > TRAILER && Magic.ENCRYPTED_PARQUET.ends(tail)) {
            return new FormatException(
                    FormatException.Code.ENCRYPTED, "encrypted: the footer cannot be read without its key");
        }
        // "PARENT,CHILD" is a line of text.
        boolean encrypted = Magic.ENCRYPTED_PARQUET.starts(head) && !Magic.isText(head);
        return encrypted || Magic.PARQUET.couldStart(head)
                ? Refusals.truncated("it starts as Parquet but has no footer")
                : Refusals.wrongFormat("a Parquet file", head);
    }
}
