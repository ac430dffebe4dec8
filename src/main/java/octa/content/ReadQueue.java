package octa.content;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import octa.run.Run;
import octa.run.Workers;

/**
 * Runs jobs that read files side by side, and hands their results on in the order that they were added. Work in flight
 * is bounded: {@link #add} waits when too much is.
 */
public final class ReadQueue<T> implements AutoCloseable {
    /**
     * What a job will read.
     *
     * @param files how many are open at once; 0 if the job reads nothing
     * @param largest the size of the largest one
     * @param total the bytes that progress expects of the job
     */
    public record Load(int files, long largest, long total) {}

    /** Takes the results, on the thread that adds the jobs. */
    public interface Receiver<T> {
        void accept(T result);

        /** No further result is ready, so what has been buffered should go out. */
        default void idle() {}
    }

    private record Job<T>(Load load, Function<ContentReader, T> work) {}

    /** Small local files go to a worker in batches, since passing one to another thread costs as much as reading it. */
    private static final int BATCH_JOBS = 128;

    private static final long BATCH_BYTES = 2 << 20;
    private static final int BATCHES_PER_WORKER = 8;

    /** A stream takes one permit for this many bytes of its buffer, so that permits limit memory too. */
    private static final int BYTES_PER_PERMIT = 64 << 10;

    private final boolean remote;
    private final ChunkSizes chunkSizes;
    private final Run run;
    private final Receiver<T> receiver;
    private final Workers workers;
    private final Deque<Future<List<T>>> pending = new ArrayDeque<>();
    private final AtomicLong bytesRead = new AtomicLong();
    private final AtomicLong bytesDownloaded = new AtomicLong();
    private List<Job<T>> batch = new ArrayList<>();
    private long batchBytes;
    private int batchPermits;

    public ReadQueue(boolean remote, int jobs, ChunkSizes chunkSizes, Run run, Receiver<T> receiver) {
        this.remote = remote;
        this.chunkSizes = chunkSizes;
        this.run = run;
        this.receiver = receiver;
        this.workers = new Workers(remote, jobs, run);
    }

    public void add(Load load, Function<ContentReader, T> work) {
        var job = new Job<>(load, work);
        if (load.largest() > chunkSizes.span()) {
            submitBatch();
            submitLarge(job);
            return;
        }
        batch.add(job);
        batchBytes += load.files() == 0 ? 0 : load.total();
        batchPermits = Math.max(batchPermits, permits(load.files(), load.largest()));
        if (batch.size() == BATCH_JOBS || batchBytes >= BATCH_BYTES || (remote && load.files() > 0)) {
            submitBatch();
        }
    }

    /** Waits for every job so far. More may be added afterwards. */
    public void finish() {
        submitBatch();
        while (!pending.isEmpty()) {
            deliverNext();
        }
    }

    public long bytesRead() {
        return bytesRead.get();
    }

    /** The part of {@link #bytesRead} that came over a network. */
    public long bytesDownloaded() {
        return bytesDownloaded.get();
    }

    private void submitBatch() {
        if (batch.isEmpty()) {
            return;
        }
        List<Job<T>> jobs = batch;
        Future<List<T>> results = workers.submit(batchPermits, () -> {
            var runner = new Inline(new Scratch());
            List<T> done = new ArrayList<>(jobs.size());
            for (Job<T> job : jobs) {
                done.add(perform(job, runner));
            }
            return done;
        });
        batch = new ArrayList<>();
        batchBytes = 0;
        batchPermits = 0;
        enqueue(results);
    }

    /** The job waits for its spans on a thread of its own, since a worker that waited for workers could deadlock. */
    private void submitLarge(Job<T> job) {
        enqueue(workers.coordinate(() -> List.of(perform(job, new Spread()))));
    }

    private T perform(Job<T> job, ContentReader.Runner runner) {
        var meter = new Meter(run, bytesDownloaded);
        T result = job.work().apply(new ContentReader(chunkSizes, runner, meter));
        bytesRead.addAndGet(meter.bytes());
        // Reading may have stopped early, or happened twice.
        run.progress().bytesDone(job.load().total() - meter.bytes());
        run.progress().filesDone(1);
        return result;
    }

    private void enqueue(Future<List<T>> results) {
        pending.add(results);
        while (!pending.isEmpty()
                && (pending.size() > BATCHES_PER_WORKER * workers.jobs()
                        || pending.element().isDone())) {
            deliverNext();
        }
    }

    private void deliverNext() {
        if (!pending.element().isDone()) {
            receiver.idle();
        }
        for (T result : workers.await(pending.remove())) {
            receiver.accept(result);
        }
    }

    private int permits(int streams, long size) {
        return streams * Math.ceilDiv(Math.clamp(size, 1, chunkSizes.segment()), BYTES_PER_PERMIT);
    }

    @Override
    public void close() {
        workers.close();
    }

    private record Inline(Scratch scratch) implements ContentReader.Runner {
        @Override
        public <R> List<R> all(int streams, List<Function<Scratch, R>> tasks) {
            List<R> results = new ArrayList<>(tasks.size());
            for (Function<Scratch, R> task : tasks) {
                results.add(task.apply(scratch));
            }
            return results;
        }
    }

    private final class Spread implements ContentReader.Runner {
        @Override
        public <R> List<R> all(int streams, List<Function<Scratch, R>> tasks) {
            List<Future<R>> started = new ArrayList<>();
            for (Function<Scratch, R> task : tasks) {
                started.add(workers.submit(permits(streams, chunkSizes.segment()), () -> task.apply(new Scratch())));
            }
            return started.stream().map(workers::await).toList();
        }
    }
}
