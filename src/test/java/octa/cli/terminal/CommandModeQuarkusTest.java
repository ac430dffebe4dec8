package octa.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTestProfile;
import io.quarkus.test.junit.TestProfile;
import io.quarkus.test.junit.main.Launch;
import io.quarkus.test.junit.main.LaunchResult;
import io.quarkus.test.junit.main.QuarkusMainTest;
import jakarta.enterprise.inject.Alternative;
import jakarta.inject.Singleton;
import java.io.OutputStream;
import java.util.Map;
import java.util.Set;
import octa.cli.Cli;
import org.junit.jupiter.api.Test;

/** Actions in Quarkus's command mode, from the arguments to the exit code. */
@QuarkusMainTest
@TestProfile(CommandModeQuarkusTest.InProcess.class)
class CommandModeQuarkusTest {
    /** Leaves out {@code Main}, which would take over the streams and the working directory of the test's process. */
    public static final class InProcess implements QuarkusTestProfile {
        @Override
        public Map<String, String> getConfigOverrides() {
            return Map.of("quarkus.package.main-class", Cli.class.getName());
        }

        @Override
        public Set<Class<?>> getEnabledAlternatives() {
            return Set.of(CapturedStreams.class);
        }
    }

    /** Quarkus captures what is written to {@code System.out} and {@code System.err}. */
    @Alternative
    @Singleton
    static final class CapturedStreams extends StandardStreams {
        @Override
        public OutputStream out() {
            return System.out;
        }

        @Override
        OutputStream err() {
            return System.err;
        }
    }

    @Test
    @Launch(
            value = {"examples/monday", "examples/tuesday", "--compare-folders", "-f", "paths"},
            exitCode = 1)
    void anActionMayStandAfterItsOperands(LaunchResult result) {
        assertThat(result.getOutputStream()).contains("reports/q2.csv", "sales.csv", "stock.csv");
    }

    @Test
    @Launch(
            value = {"--schema-drift", "examples/landing", "-f", "tsv"},
            exitCode = 1)
    void driftGetsItsReadersByInjection(LaunchResult result) {
        assertThat(result.getOutput()).contains("breaking\ttype\tamount");
    }

    @Test
    @Launch(
            value = {"--snapshot", "examples/monday", "--one-way"},
            exitCode = 2)
    void anOptionOfAnotherActionIsRefused(LaunchResult result) {
        assertThat(result.getErrorOutput()).contains("--one-way does not belong to --snapshot");
    }
}
