package octa.data.match;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.IntFunction;
import octa.data.column.SideFacts;
import octa.data.encode.Encoding;
import octa.data.encode.RowEncoder;
import octa.data.model.Both;
import octa.data.part.Omissions;
import octa.data.part.Part;
import octa.format.Batch;
import octa.format.BatchConsumer;
import octa.run.CancelledException;
import org.jspecify.annotations.Nullable;

/** One reading of the rows of both sides, on all the threads. */
final class Pass {
    /** Takes batches on one thread at a time. Each is used for many parts in turn. */
    interface Worker {
        /** {@code part} is a place in the list of parts, and the rows have met the conditions. */
        void batch(RowEncoder encoder, int part, Batch rows);
    }

    /** A smaller part is not worth dividing between threads. */
    private static final long LARGE_PART = 16 << 20;

    /** Reading a remote part holds about its size in memory, from the least to the most of these many MiB. */
    private static final int MOST_MIB = 8;

    private static final int MIB_FOR_ALL = 128;

    /** A piece to read, or without one a turn at helping those who read. */
    private record Job(int part, Part.@Nullable Piece piece, int siblings) {}

    private record Handed(int part, Batch rows) {}

    private final Matching matching;
    private final Encoding encoding;
    private final IntFunction<Worker> newWorker;
    private final boolean reportsLeftOut;
    private final Deque<Worker> idle = new ConcurrentLinkedDeque<>();
    private final AtomicInteger workers = new AtomicInteger();
    private final AtomicInteger reading = new AtomicInteger();
    private final AtomicInteger helping = new AtomicInteger();
    private final BlockingQueue<Handed> handed;
    private final Semaphore room;

    final Both<SideFacts> facts;

    /** For each part, the rows that were read, and those of them that met the conditions. */
    final AtomicLongArray read;

    final AtomicLongArray kept;

    /** {@code newWorker} is given a number that no other worker of this pass has. */
    Pass(Matching matching, Encoding encoding, boolean reportsLeftOut, IntFunction<Worker> newWorker) {
        this.matching = matching;
        this.encoding = encoding;
        this.reportsLeftOut = reportsLeftOut;
        this.newWorker = newWorker;
        this.handed = new ArrayBlockingQueue<>(2 * matching.tasks().cores());
        this.room =
                new Semaphore(Math.max(MIB_FOR_ALL, MOST_MIB * matching.tasks().cores()), true);
        this.facts = Both.each(_ -> new SideFacts(encoding.plan()));
        this.read = new AtomicLongArray(matching.parts().size());
        this.kept = new AtomicLongArray(matching.parts().size());
    }

    /** Reads the parts that have not failed before. One that fails now is added to those. */
    void run() {
        List<Job> jobs = jobs();
        reading.set(jobs.size());
        if (jobs.stream().anyMatch(job -> matching.parts().get(job.part).size() > LARGE_PART / 4)) {
            jobs.addAll(Collections.nCopies(matching.tasks().cores() - 1, new Job(0, null, 1)));
        }
        matching.tasks().forEach(jobs, job -> {
            Worker worker =
                    Optional.ofNullable(idle.poll()).orElseGet(() -> newWorker.apply(workers.getAndIncrement()));
            if (job.piece == null) {
                help(worker);
            } else {
                read(job, job.piece, worker);
            }
            idle.push(worker);
        });
    }

    /** Divides large parts where there are too few to keep the threads busy. The largest come first. */
    private List<Job> jobs() {
        List<Part> parts = matching.parts();
        int threads = matching.tasks().cores();
        long fairShare = parts.stream().mapToLong(Part::size).sum() / threads;
        List<Job> jobs = new ArrayList<>();
        for (int index = 0; index < parts.size(); index++) {
            Part part = parts.get(index);
            List<Part.Piece> pieces = matching.failed().contains(index)
                    ? List.of()
                    : part.pieces(part.size() > Math.max(LARGE_PART, fairShare / 2) ? threads : 1);
            for (Part.Piece piece : pieces) {
                jobs.add(new Job(index, piece, pieces.size()));
            }
        }
        jobs.sort(Comparator.comparingLong(job -> -parts.get(job.part).size() / job.siblings));
        return jobs;
    }

    private void read(Job job, Part.Piece piece, Worker worker) {
        Part part = matching.parts().get(job.part);
        int mebibytes = Math.clamp(part.size() >> 20, 1, MOST_MIB);
        room.acquireUninterruptibly(mebibytes);
        try {
            var encoder = new RowEncoder(encoding, part);
            var batches = new BatchConsumer() {
                @Override
                public void batch(Batch rows) {
                    if (rows.size() == 0) {
                        return;
                    }
                    if (!rows.lasting() || helping.get() == 0 || !handed.offer(new Handed(job.part, rows))) {
                        work(worker, encoder, job.part, rows);
                    }
                }

                @Override
                public void leftOut(String what, String remedy, String content) {
                    if (reportsLeftOut) {
                        matching.omissions().leftOutByAGuess(part, what, remedy, content);
                    }
                }

                @Override
                public void endsInEmptyRows(long count) {
                    matching.omissions().endsInEmptyRows(part, count);
                }
            };
            Omissions.Read<Boolean> whole = () -> {
                piece.read(batches, matching.run());
                return true;
            };
            if (matching.omissions().attempt(part.side(), part.name(), whole).isPresent()) {
                facts.get(part.side()).add(encoder.facts());
            } else {
                matching.failed().add(job.part);
            }
            matching.run().progress().bytesDone(part.size() / job.siblings);
        } finally {
            room.release(mebibytes);
            reading.decrementAndGet();
        }
    }

    /** A file that one thread must read from its start, such as CSV, leaves the rest of the work to those that are free. */
    private void help(Worker worker) {
        Map<Integer, RowEncoder> encoders = new HashMap<>();
        helping.incrementAndGet();
        try {
            while (reading.get() > 0 || !handed.isEmpty()) {
                Handed batch = handed.poll(1, TimeUnit.MILLISECONDS);
                if (batch != null) {
                    RowEncoder encoder = encoders.computeIfAbsent(
                            batch.part,
                            part -> new RowEncoder(encoding, matching.parts().get(part)));
                    work(worker, encoder, batch.part, batch.rows);
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        }
        encoders.forEach(
                (part, encoder) -> facts.get(matching.parts().get(part).side()).add(encoder.facts()));
    }

    private void work(Worker worker, RowEncoder encoder, int part, Batch rows) {
        matching.run().checkCancelled();
        Batch admitted = encoder.admit(rows);
        read.addAndGet(part, rows.size());
        kept.addAndGet(part, admitted.size());
        if (admitted.size() > 0) {
            worker.batch(encoder, part, admitted);
        }
    }
}
