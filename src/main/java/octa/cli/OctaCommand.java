package octa.cli;

import io.quarkus.picocli.runtime.annotations.TopCommand;
import java.util.List;
import java.util.stream.Stream;
import octa.cli.help.Completions;
import octa.cli.help.ManPage;
import octa.cli.terminal.Console;
import octa.config.Version;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The top command: it lists the actions, holds the options that they all take, and describes octa itself. */
@TopCommand
@Command(name = "octa", description = "compares folders and tables and explains schema drift, on disk or in the cloud")
final class OctaCommand extends Action {
    /** Its subcommands, in the order of the help. */
    static final List<Class<? extends Action>> ACTIONS = List.of(
            CompareAction.class,
            DataAction.class,
            DriftAction.class,
            SnapshotAction.class,
            RunShardAction.class,
            MergeShardsAction.class,
            McpAction.class,
            AddConnectionAction.class,
            ListConnectionsAction.class,
            RemoveConnectionAction.class);

    static final String NO_ACTION = "say what to do, as in: octa --compare-folders FOLDER FOLDER";

    @Option(
            names = {"-q", "--quiet"},
            scope = ScopeType.INHERIT,
            description = "No summary, warnings or progress. Errors still print.")
    boolean quiet;

    @Option(
            names = {"-v", "--verbose"},
            scope = ScopeType.INHERIT,
            description = "Diagnostics and stack traces on stderr.")
    boolean verbose;

    @Option(
            names = {"-h", "--help"},
            scope = ScopeType.INHERIT,
            description = "Show the help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            description = "Show the version.")
    boolean version;

    @Option(names = "--completions", description = "Print a completion script for bash and zsh.")
    boolean completions;

    @Option(names = "--man-page", description = "Print the man page, in roff.")
    boolean manPage;

    private final Console console;

    OctaCommand(Console console) {
        this.console = console;
    }

    @Override
    Exit run() {
        long asked = Stream.of(version, completions, manPage)
                .filter(Boolean::booleanValue)
                .count();
        if (asked != 1) {
            throw Arguments.usage(asked == 0 ? NO_ACTION : "a call takes one action", spec());
        }
        noOperands();
        if (completions) {
            console.out().write(Completions.script(spec()));
        } else if (manPage) {
            new ManPage(spec(), console.out()).print();
        } else {
            console.out().line("octa " + Version.current());
        }
        return Exit.OK;
    }

    @Override
    boolean usesSettings() {
        return false;
    }
}
