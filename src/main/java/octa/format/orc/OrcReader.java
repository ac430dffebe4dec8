package octa.format.orc;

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
import octa.format.SchemaReader;
import octa.format.support.FileWindow;
import octa.format.support.Magic;
import octa.format.support.Refusals;
import octa.format.support.RowEmitter;
import octa.format.support.SchemaCache;
import octa.format.support.Slice;
import octa.run.Run;
import octa.storage.io.RangeFile;

@Singleton
public final class OrcReader implements RowReader {
    private final SchemaCache cache = new SchemaCache();
    private final int share;
    private final int shares;

    public OrcReader() {
        this(0, 1);
    }

    private OrcReader(int share, int shares) {
        this.share = share;
        this.shares = shares;
    }

    @Override
    public String name() {
        return "ORC";
    }

    @Override
    public List<String> extensions() {
        return List.of("orc");
    }

    /** The letters ORC also start text, as in a header that begins with ORCID. */
    @Override
    public boolean recognises(byte[] head) {
        var start = new Slice(head);
        return Magic.ORC.starts(start) && !Magic.isText(start);
    }

    @Override
    public FileSchema read(RangeFile file, ReadOptions options, Run run) throws IOException {
        try (var window = new FileWindow(file)) {
            Slice tail = window.tail();
            if (tail.length() > Magic.ORC.length() + 1 && Magic.ORC.ends(tail.part(0, tail.length() - 1))) {
                return read(window, tail);
            }
            // The first Hive releases put the magic bytes at the start only.
            Slice head = window.head();
            if (!Magic.ORC.couldStart(head) || (head.length() > SchemaReader.MAGIC_LENGTH && Magic.isText(head))) {
                throw Refusals.wrongFormat("an ORC file", head);
            }
            try {
                return read(window, tail);
            } catch (FormatException e) {
                throw Refusals.truncated("it starts as ORC but has no footer");
            }
        }
    }

    private FileSchema read(FileWindow window, Slice tail) throws IOException {
        OrcFooter footer = OrcFooter.read(window, tail);
        return cache.get(List.of(footer.types()), footer::schema);
    }

    @Override
    public void readBatches(RangeFile file, FileSchema schema, ReadOptions options, BatchConsumer batches, Run run)
            throws IOException {
        RowEmitter.guard(batches, run, rows -> StripeRows.read(file, share, shares, rows, run));
    }

    @Override
    public OptionalLong rowCount(RangeFile file) throws IOException {
        try (var window = new FileWindow(file)) {
            return OptionalLong.of(
                    OrcFooter.read(window, window.tail()).forRows().getNumberOfRows());
        }
    }

    /** Each takes some of the stripes. */
    @Override
    public List<RowReader> shares(int count) {
        return IntStream.range(0, count)
                .<RowReader>mapToObj(i -> new OrcReader(i, count))
                .toList();
    }

    @Override
    public Map<String, Boolean> hasNulls(RangeFile file, ReadOptions options, Set<String> columns, Run run)
            throws IOException {
        try (var window = new FileWindow(file)) {
            return OrcFooter.read(window, window.tail()).hasNulls(columns);
        }
    }
}
