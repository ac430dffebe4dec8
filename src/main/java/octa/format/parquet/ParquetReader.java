package octa.format.parquet;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import octa.format.BatchConsumer;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.ReadOptions;
import octa.format.RowReader;
import octa.format.support.FileWindow;
import octa.format.support.Magic;
import octa.format.support.RowEmitter;
import octa.format.support.SchemaCache;
import octa.format.support.Slice;
import octa.format.support.WriterNotes;
import octa.run.Run;
import octa.schema.Schema;
import octa.storage.io.RangeFile;
import org.apache.parquet.format.FileMetaData;

@Singleton
public final class ParquetReader implements RowReader {
    private final SchemaCache cache = new SchemaCache();
    private final int share;
    private final int shares;

    public ParquetReader() {
        this(0, 1);
    }

    private ParquetReader(int share, int shares) {
        this.share = share;
        this.shares = shares;
    }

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
            Footer footer = Footer.read(window);
            return stored(footer);
        }
    }

    private FileSchema stored(Footer footer) throws FormatException {
        return cache.get(List.of(footer.elements(), footer.arrowSchema()), () -> decode(footer));
    }

    @Override
    public FileSchema rowSchema(RangeFile file, ReadOptions options, Run run) throws IOException {
        try (var window = new FileWindow(file)) {
            Footer footer = Footer.read(window);
            FileSchema stored = stored(footer);
            FileSchema.Stored rows = ParquetNotes.of(footer, stored.schema()).rowSchema();
            // Files with nothing to note go on sharing one instance.
            return rows.equals(stored) ? stored : rows;
        }
    }

    @Override
    public Map<String, Boolean> hasNulls(RangeFile file, ReadOptions options, Set<String> columns, Run run)
            throws IOException {
        try (var window = new FileWindow(file)) {
            return new RowStatistics(Footer.read(window)).hasNulls(columns);
        }
    }

    @Override
    public void readBatches(RangeFile file, FileSchema schema, ReadOptions options, BatchConsumer batches, Run run)
            throws IOException {
        FileMetaData metadata;
        Schema stored;
        WriterNotes notes;
        try (var window = new FileWindow(file)) {
            Footer footer = Footer.read(window);
            metadata = FileMetadata.whole(footer);
            stored = stored(footer).schema();
            notes = ParquetNotes.of(footer, stored);
        }
        RowEmitter.guard(
                batches.after(notes::apply),
                run,
                rows -> RowGroupRows.read(file, metadata, stored, share, shares, rows));
    }

    @Override
    public OptionalLong rowCount(RangeFile file) throws IOException {
        try (var window = new FileWindow(file)) {
            return new RowStatistics(Footer.read(window)).rowCount();
        }
    }

    /** Each takes some of the row groups. */
    @Override
    public List<RowReader> shares(int count) {
        return IntStream.range(0, count)
                .<RowReader>mapToObj(i -> new ParquetReader(i, count))
                .toList();
    }

    /** pandas notes each file's row count in the Arrow schema, so the stored one has a cache entry of its own. */
    private Schema decode(Footer footer) throws FormatException {
        Schema stored = cache.get(List.of(footer.elements()), () -> FileMetadata.schema(footer))
                .schema();
        return footer.arrowSchema().length() == 0 ? stored : ArrowHints.apply(stored, footer.arrowSchema());
    }
}
