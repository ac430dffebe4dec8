package octa.format.support;

import java.io.IOException;
import java.util.List;
import octa.error.OctaException;
import octa.format.Batch;
import octa.format.BatchConsumer;
import octa.format.ColumnVector;
import octa.format.FormatException;
import octa.format.RowBatcher;
import octa.format.Value;
import octa.run.Run;
import octa.storage.model.StorageException;

/** Numbers a file's rows for their consumer, and turns whatever a decoder throws on damaged bytes into a reason. */
public final class RowEmitter {
    private static final int ROWS_PER_CHECK = 1024;

    private final BatchConsumer consumer;
    private final RowBatcher batcher;
    private final Run run;
    private final long[] numbers = new long[Batch.MAX_ROWS];
    private long count;
    private boolean inConsumer;

    @FunctionalInterface
    public interface Decoder {
        void decode(RowEmitter rows) throws IOException;
    }

    private RowEmitter(BatchConsumer target, Run run) {
        this.consumer = rows -> {
            inConsumer = true;
            target.batch(rows);
            inConsumer = false;
        };
        this.batcher = new RowBatcher(consumer);
        this.run = run;
    }

    public static void guard(BatchConsumer consumer, Run run, Decoder decoder) throws IOException {
        var rows = new RowEmitter(consumer, run);
        try {
            decoder.decode(rows);
            rows.batcher.flush();
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            if (rows.inConsumer) {
                throw e;
            }
            throw rows.reason(e);
        }
    }

    /** For a format that is decoded a row at a time. */
    public void emit(Value[] cells) throws IOException {
        if (count % ROWS_PER_CHECK == 0) {
            run.checkCancelled();
        }
        batcher.row(++count, cells);
    }

    /** The caller may fill the vectors' arrays again afterwards. */
    public void emit(int size, List<ColumnVector> columns) throws IOException {
        run.checkCancelled();
        for (int row = 0; row < size; row++) {
            numbers[row] = count + row + 1;
        }
        count += size;
        consumer.batch(new Batch(size, numbers, columns, false));
    }

    /** Counts rows that another thread reads. */
    public void skip(long rows) {
        count += rows;
    }

    /** Libraries wrap the failures of the stream that they read, so those are looked for among the causes. */
    private IOException reason(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof OctaException ending) {
                throw ending;
            }
            if (cause instanceof FormatException || cause instanceof StorageException) {
                return (IOException) cause;
            }
        }
        String row = "row " + (count + 1);
        return failure instanceof OutOfMemoryError
                ? Refusals.tooLarge("reading " + row + " takes more memory than octa has")
                : Refusals.corrupt("its data cannot be decoded from " + row + " on");
    }
}
