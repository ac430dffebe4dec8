package octa.compare.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.EOFException;
import java.io.IOException;
import java.io.UTFDataFormatException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.compare.model.Status;
import octa.compare.pair.Pair;
import octa.compare.side.Root;
import octa.error.OctaException;
import octa.run.Run;
import octa.run.Ticker;
import octa.storage.io.LocalFailures;
import octa.storage.io.Spool;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/**
 * The journal of one run. Its rows are sorted on opening and then looked up in path order, so that memory does not grow
 * with it. New rows are appended as they are settled, and those that are out of date are removed at the end.
 */
public final class Journal implements AutoCloseable {
    private static final Duration FLUSH_INTERVAL = Duration.ofSeconds(1);

    private final Path path;
    private final CopyStates states;
    private final boolean acceptsChecksums;
    private final Run run;
    private final JournalFile file;
    private final Spool<JournalRow> rows =
            new Spool<>(Comparator.comparing(JournalRow::path).thenComparingLong(JournalRow::number), new RowCodec());
    private final Spool<Long> outdated = new Spool<>(Comparator.naturalOrder(), new NumberCodec());
    private final PeekingIterator<JournalRow> ahead;
    private final Ticker flusher;
    private volatile @Nullable IOException flushFailure;

    public Journal(Path path, List<Root> roots, boolean acceptsChecksums, Run run) {
        this.path = path;
        this.states = new CopyStates(roots);
        this.acceptsChecksums = acceptsChecksums;
        this.run = run;
        String folders = roots.stream()
                .map(root -> root.folder().place())
                .map(place -> place.serverWithoutLogin() + "/" + place.path() + "\0")
                .collect(Collectors.joining());
        try {
            file = new JournalFile(path, folders.getBytes(UTF_8));
            try {
                file.read((number, frame) -> {
                    run.checkCancelled();
                    rows.add(JournalRow.of(number, frame));
                });
                ahead = Iterators.peekingIterator(rows.iterator());
            } catch (IOException | RuntimeException e) {
                rows.close();
                file.close();
                throw e;
            }
        } catch (EOFException | UTFDataFormatException e) {
            throw new OctaException(path + ": the journal holds a row that octa did not write; delete it", e);
        } catch (IOException e) {
            throw unusable(e);
        }
        flusher = new Ticker(FLUSH_INTERVAL, FLUSH_INTERVAL, this::flush);
    }

    /**
     * The recorded row, if every copy is as it was then. Pairs must come in path order.
     *
     * @param covered whether this run would have come to a path if a folder still had it
     */
    public @Nullable Row recall(Pair pair, Predicate<EntryPath> covered) {
        while (ahead.hasNext() && ahead.peek().path().compareTo(pair.path()) < 0) {
            pass(ahead.next(), covered);
        }
        JournalRow newest = null;
        while (ahead.hasNext() && ahead.peek().path().equals(pair.path())) {
            if (newest != null) {
                outdated.add(newest.number());
            }
            newest = ahead.next();
        }
        // A folder that could not be listed this time may be unchanged the next.
        if (newest == null || pair.copies().stream().anyMatch(Copy.Unknown.class::isInstance)) {
            return null;
        }
        if (!newest.states().equals(states.of(pair.copies())) || (newest.byChecksum() && !acceptsChecksums)) {
            outdated.add(newest.number());
            return null;
        }
        return pair.agreed(newest.hash().isEmpty() ? null : newest.hash(), newest.byChecksum())
                .recalled(Instant.ofEpochMilli(newest.checkedMillis()));
    }

    private void pass(JournalRow gone, Predicate<EntryPath> covered) {
        if (covered.test(gone.path())) {
            outdated.add(gone.number());
        }
    }

    /** Records a row if a later run can rely on it. Any thread may call this. {@code started} is when its check began. */
    public void record(Row row, Instant started) {
        String text = row.status() == Status.SAME ? states.of(row.copies()) : null;
        if (text == null || states.changedNear(row.copies(), started)) {
            return;
        }
        String hash = row.copies().getFirst() instanceof Copy.Checked copy && copy.hash() != null ? copy.hash() : "";
        try {
            checkFlushed();
            file.append(new JournalRow(0, row.path(), text, started.toEpochMilli(), row.byChecksum(), hash).frame());
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    /** Called when every pair has been recalled and recorded. */
    public void finish(Predicate<EntryPath> covered) {
        flusher.close();
        flush();
        try {
            checkFlushed();
        } catch (IOException e) {
            throw unusable(e);
        }
        ahead.forEachRemaining(gone -> pass(gone, covered));
        PeekingIterator<Long> dropped = Iterators.peekingIterator(outdated.iterator());
        try {
            if (dropped.hasNext()) {
                file.compact(number -> !dropped.hasNext() || dropped.peek() != number || dropped.next() != number);
            }
        } catch (IOException e) {
            run.warn(
                    "journal-not-compacted",
                    path + " still holds rows that are out of date, which does no harm: "
                            + LocalFailures.of(e).reason());
        }
    }

    private void flush() {
        try {
            file.flush();
        } catch (IOException e) {
            flushFailure = e;
        }
    }

    private void checkFlushed() throws IOException {
        IOException failure = flushFailure;
        if (failure != null) {
            throw failure;
        }
    }

    private OctaException unusable(IOException cause) {
        return new OctaException(
                path + ": the journal cannot be written: "
                        + LocalFailures.of(cause).reason(),
                cause);
    }

    /** After a failure, what was settled is still saved if that is possible. */
    @Override
    public void close() {
        flusher.close();
        flush();
        try (rows;
                outdated) {
            file.close();
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private static final class RowCodec implements Spool.Codec<JournalRow> {
        @Override
        public void write(DataOutput out, JournalRow row) throws IOException {
            byte[] frame = row.frame();
            out.writeLong(row.number());
            out.writeInt(frame.length);
            out.write(frame);
        }

        @Override
        public JournalRow read(DataInput in) throws IOException {
            long number = in.readLong();
            byte[] frame = new byte[in.readInt()];
            in.readFully(frame);
            return JournalRow.of(number, frame);
        }
    }

    private static final class NumberCodec implements Spool.Codec<Long> {
        @Override
        public void write(DataOutput out, Long number) throws IOException {
            out.writeLong(number);
        }

        @Override
        public Long read(DataInput in) throws IOException {
            return in.readLong();
        }
    }
}
