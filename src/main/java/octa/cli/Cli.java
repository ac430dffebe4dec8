package octa.cli;

import io.quarkus.picocli.runtime.annotations.TopCommand;
import io.quarkus.runtime.QuarkusApplication;
import jakarta.inject.Singleton;
import java.util.List;
import octa.cli.help.HelpText;
import octa.cli.option.ReportOptions;
import octa.cli.terminal.Console;
import octa.config.Environment;
import octa.config.UserSettings;
import octa.report.Output;
import octa.run.HeapWatch;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Runs the one action that the arguments choose, and turns any failure into one line and an exit code. */
@Singleton
public final class Cli implements QuarkusApplication {
    private final OctaCommand top;
    private final CommandLine.IFactory factory;
    private final Console console;
    private final Environment environment;

    Cli(@TopCommand OctaCommand top, CommandLine.IFactory factory, Console console, Environment environment) {
        this.top = top;
        this.factory = factory;
        this.console = console;
        this.environment = environment;
    }

    /** Loads picocli while Quarkus starts. Its class files are too old for the start-up cache. */
    public static void preload() {
        // No option has these types, and picocli would load them all to be ready.
        System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
        System.setProperty("picocli.disable.closures", "true");
        Thread.ofPlatform().daemon().start(() -> new CommandLine(new ReportOptions()).parseArgs("--limit", "0"));
    }

    @Override
    public int run(String... args) {
        try {
            try (var _ = HeapWatch.start()) {
                return dispatch(List.of(args)).code();
            } finally {
                console.out().flush();
            }
        } catch (Output.ClosedPipeException e) {
            return Exit.CLOSED_PIPE.code();
        } catch (RuntimeException | Error e) {
            console.fail(e);
            return Exit.TROUBLE.code();
        } finally {
            console.finished();
        }
    }

    private Exit dispatch(List<String> args) {
        CommandLine commandLine = new CommandLine(top, factory).setExpandAtFiles(false);
        CommandSpec chosen = new Arguments(commandLine).parse(args);
        console.setVerbosity(top.quiet, top.verbose);
        if (top.help) {
            new HelpText(console.style(), console.out()).print(chosen);
            return Exit.OK;
        }
        Action action = chosen.commandLine().getCommand();
        if (action.usesSettings()) {
            UserSettings.check(environment);
        }
        return action.run();
    }
}
