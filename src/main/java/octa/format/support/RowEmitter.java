package octa.format.support;

import java.io.IOException;
import octa.error.OctaException;
import octa.format.FormatException;
import octa.format.RowConsumer;
import octa.format.Value;
import octa.run.Run;
import octa.storage.model.StorageException;

/** Numbers a file's rows for their consumer, and turns whatever a decoder throws on damaged bytes into a reason. */
public final class RowEmitter {
    private static final int ROWS_PER_CHECK = 1024;

    private final RowConsumer consumer;
    private final Run run;
    private long count;
    private boolean inConsumer;

    @FunctionalInterface
    public interface Decoder {
        void decode(RowEmitter rows) throws IOException;
    }

    private RowEmitter(RowConsumer consumer, Run run) {
        this.consumer = consumer;
        this.run = run;
    }

    public static void guard(RowConsumer consumer, Run run, Decoder decoder) throws IOException {
        var rows = new RowEmitter(consumer, run);
        try {
            decoder.decode(rows);
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            if (rows.inConsumer) {
                throw e;
            }
            throw rows.reason(e);
        }
    }

    public void emit(Value[] cells) throws IOException {
        if (count % ROWS_PER_CHECK == 0) {
            run.checkCancelled();
        }
        inConsumer = true;
        consumer.row(++count, cells);
        inConsumer = false;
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
