package octa.compare.side;

import java.util.ArrayList;
import java.util.List;
import octa.storage.io.Spool;

/** The open files of one comparison. What a cancelled task adds too late is closed at once. */
public final class Resources implements AutoCloseable {
    private final List<Runnable> closers = new ArrayList<>();
    private boolean closed;

    public <T> Spool<T> add(Spool<T> spool) {
        return add(spool, spool::close);
    }

    public synchronized <T> T add(T resource, Runnable closer) {
        closers.add(closer);
        if (closed) {
            close();
        }
        return resource;
    }

    @Override
    public synchronized void close() {
        closed = true;
        while (!closers.isEmpty()) {
            closers.removeLast().run();
        }
    }
}
