package octa;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import java.util.concurrent.CompletableFuture;
import octa.cli.Beans;
import octa.run.CancelledException;

/** The Quarkus application. It boots on a thread of its own and hands its beans to the command line. */
public final class Container implements QuarkusApplication {
    private static final CompletableFuture<Instance<Object>> BOOTED = new CompletableFuture<>();

    private final Instance<Object> beans;

    Container(@Any Instance<Object> beans) {
        this.beans = beans;
    }

    static Beans boot() {
        Thread.ofPlatform().name("octa-boot").daemon().start(() -> {
            try {
                Quarkus.run(
                        Container.class,
                        (_, failure) ->
                                BOOTED.completeExceptionally(failure == null ? new CancelledException() : failure));
            } catch (RuntimeException | Error e) {
                BOOTED.completeExceptionally(e);
            }
        });
        return new Beans() {
            @Override
            public <T> T get(Class<T> type) {
                return BOOTED.join().select(type).get();
            }
        };
    }

    static void exit(int code) {
        System.exit(code);
    }

    @Override
    public int run(String... args) {
        BOOTED.complete(beans);
        Quarkus.waitForExit();
        return 0;
    }
}
