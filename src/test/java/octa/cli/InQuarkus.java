package octa.cli;

import io.quarkus.test.junit.QuarkusTestProfile;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Set;
import octa.Octa;
import octa.cli.terminal.Console;
import octa.cli.terminal.HeldStreams;
import octa.cli.terminal.StandardStreams;
import octa.config.Environment;
import picocli.CommandLine;

/**
 * Runs the command line on the beans of a {@code @QuarkusTest}, which spares a call the start of a JVM. Relative paths
 * start at the checkout. Tests that use it share one application, through {@link Profile}.
 */
@Singleton
public final class InQuarkus {
    public static final class Profile implements QuarkusTestProfile {
        @Override
        public Set<Class<?>> getEnabledAlternatives() {
            return Set.of(HeldStreams.class);
        }
    }

    @Inject
    Instance<StandardStreams> streams;

    @Inject
    Console console;

    @Inject
    CommandLine.IFactory factory;

    @Inject
    Environment environment;

    public Octa.Result run(String... args) {
        // The top command holds the options of one call.
        int exit = new Cli(new OctaCommand(console), factory, console, environment).run(args);
        return ((HeldStreams) streams.get()).take(exit);
    }
}
