package octa;

import io.quarkus.arc.Arc;
import io.quarkus.arc.ArcContainer;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import octa.cli.Beans;
import octa.config.QuarkusSources;
import octa.run.CancelledException;

/** Starts Quarkus on a thread of its own, while the arguments are parsed, and hands its beans to the command line. */
final class Container implements Beans {
    private static final CompletableFuture<ArcContainer> STARTED = new CompletableFuture<>();

    private Container() {}

    /**
     * Only the MCP server needs all of Quarkus. Any other action needs just its CDI container, and the rest (Vert.x,
     * logging and their configuration) would take longer to start than most comparisons take to run.
     */
    static Beans start(boolean whole) {
        Thread.ofPlatform().name("octa-start").daemon().start(() -> {
            try {
                if (whole) {
                    QuarkusSources.hideWorkingDirectory();
                    Quarkus.run(
                            Server.class,
                            (_, failure) -> STARTED.completeExceptionally(
                                    Objects.requireNonNullElseGet(failure, CancelledException::new)));
                } else {
                    STARTED.complete(Arc.initialize());
                }
            } catch (RuntimeException | Error e) {
                STARTED.completeExceptionally(e);
            }
        });
        return new Container();
    }

    @Override
    public <T> T get(Class<T> type) {
        return STARTED.join().select(type).get();
    }

    /** Stays up while the command line serves MCP. */
    public static final class Server implements QuarkusApplication {
        @Override
        public int run(String... args) {
            STARTED.complete(Arc.container());
            Quarkus.waitForExit();
            return 0;
        }
    }
}
