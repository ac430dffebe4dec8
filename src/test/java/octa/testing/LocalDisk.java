package octa.testing;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** This machine's disk in the role of a server, so that it passes the same tests. */
public final class LocalDisk extends DiskFiles {
    private static final Once<LocalDisk> SHARED = new Once<>(() -> new LocalDisk(Processes.scratchFolder("disk")));

    private LocalDisk(Path root) {
        super(root);
    }

    public static LocalDisk shared() {
        return SHARED.get();
    }

    @Override
    public InetSocketAddress address() {
        return InetSocketAddress.createUnresolved("localhost", 0);
    }

    @Override
    public Access access(InetSocketAddress via) {
        return new Access(root.toString(), List.of(), Map.of(), List.of());
    }

    @Override
    public Optional<Access> wrongLogin() {
        return Optional.empty();
    }
}
