package octa.backend.sftp;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one session's open handles within the server's limit, which it either announces or shows by refusing an open.
 * Copies are read in lockstep, so a file must never wait for another file's reader. Instead, a file with no request in
 * flight gives its handle up when one is needed, and is opened again for its next request.
 */
final class Handles {
    /** More than a run opens at once. */
    private static final int UNLIMITED = 1 << 16;

    /** The limit is halved at each refusal after the first. A file that is still refused is itself the cause. */
    private static final int MAX_REFUSALS = 4;

    /** A learned limit goes up by one after this many rounds of opens, in case the refusal was transient. */
    private static final int ROUNDS_TO_GROW = 4;

    private final Function<String, CompletableFuture<Reply>> close;
    private final Deque<Handle> waiting = new ArrayDeque<>();
    private final SequencedSet<Handle> idle = new LinkedHashSet<>();
    private int announced = UNLIMITED;
    private int limit = UNLIMITED;
    private int opening;
    private int open;
    private int closing;
    private int opensAtThisLimit;

    private record Request(Function<String, CompletableFuture<Reply>> send, CompletableFuture<Reply> answer) {}

    Handles(Function<String, CompletableFuture<Reply>> close) {
        this.close = close;
    }

    /** Zero means that the server names no limit. */
    synchronized void announce(long most) {
        announced = most <= 0 ? UNLIMITED : (int) Math.min(most, UNLIMITED);
        limit = announced;
    }

    /** Nothing is opened before the first request. A folder is not reopenable, since its handle holds its position. */
    Handle handle(Supplier<CompletableFuture<Reply>> opener, boolean reopenable) {
        return new Handle(opener, reopenable);
    }

    private void admit() {
        while (!waiting.isEmpty() && opening + open + closing < limit) {
            waiting.remove().sendOpen();
        }
        while (!waiting.isEmpty() && !idle.isEmpty() && opening + open + waiting.size() > limit) {
            idle.getFirst().sendClose();
        }
    }

    /** One file or folder. All of its state is guarded by the lock of {@link Handles}. */
    final class Handle implements AutoCloseable {
        private final Supplier<CompletableFuture<Reply>> opener;
        private final boolean reopenable;
        private final Deque<Request> queued = new ArrayDeque<>();
        private @Nullable String id;
        private boolean wanted;
        private boolean closed;
        private int unanswered;
        private int refusals;

        private Handle(Supplier<CompletableFuture<Reply>> opener, boolean reopenable) {
            this.opener = opener;
            this.reopenable = reopenable;
        }

        /** Sends a request as soon as the handle is open, in the order of the calls. It never waits. */
        CompletableFuture<Reply> request(Function<String, CompletableFuture<Reply>> send) {
            var request = new Request(send, new CompletableFuture<>());
            synchronized (Handles.this) {
                queued.add(request);
                if (id == null && !wanted) {
                    wanted = true;
                    waiting.add(this);
                }
                advance();
            }
            return request.answer();
        }

        @Override
        public void close() {
            synchronized (Handles.this) {
                closed = true;
                queued.clear();
                waiting.remove(this);
                advance();
            }
        }

        private void advance() {
            while (id != null && !queued.isEmpty()) {
                Request request = queued.remove();
                idle.remove(this);
                unanswered++;
                then(
                        request.send().apply(id),
                        request.answer()::complete,
                        request.answer()::completeExceptionally,
                        () -> unanswered--);
            }
            if (id != null && unanswered == 0) {
                if (closed) {
                    sendClose();
                } else if (reopenable) {
                    idle.add(this);
                }
            }
            admit();
        }

        private void sendOpen() {
            opening++;
            then(opener.get(), this::opened, this::fail, () -> opening--);
        }

        private void opened(Reply reply) {
            if (reply.mayMeanTooManyHandles() && !closed && ++refusals < MAX_REFUSALS) {
                limit = Math.clamp(refusals == 1 ? open + closing : (open + closing) / 2, 1, limit);
                opensAtThisLimit = 0;
                waiting.addFirst(this);
                return;
            }
            try {
                id = reply.handle();
                open++;
                wanted = false;
                refusals = 0;
                if (limit < announced && ++opensAtThisLimit >= ROUNDS_TO_GROW * limit) {
                    opensAtThisLimit = 0;
                    limit++;
                }
            } catch (StorageException e) {
                if (refusals >= MAX_REFUSALS) {
                    limit = announced;
                }
                fail(e);
            }
        }

        private void fail(Throwable failure) {
            wanted = false;
            while (!queued.isEmpty()) {
                queued.remove().answer().completeExceptionally(failure);
            }
        }

        /** Nothing was written, so the answer matters only in that it frees the server's handle. */
        private void sendClose() {
            String last = String.valueOf(id);
            id = null;
            idle.remove(this);
            open--;
            closing++;
            then(close.apply(last), _ -> {}, _ -> {}, () -> closing--);
        }

        private void then(
                CompletableFuture<Reply> sent, Consumer<Reply> onReply, Consumer<Throwable> onFailure, Runnable count) {
            var _ = sent.whenComplete((reply, failure) -> {
                synchronized (Handles.this) {
                    count.run();
                    if (failure == null) {
                        onReply.accept(reply);
                    } else {
                        onFailure.accept(failure);
                    }
                    advance();
                }
            });
        }
    }
}
