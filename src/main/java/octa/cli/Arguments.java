package octa.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Parameters;

/** The picocli model. The help lists the actions in this order. */
@Command(name = "octa")
final class Arguments {
    @Mixin
    CompareAction compare = new CompareAction();

    @Mixin
    DriftAction drift = new DriftAction();

    @Mixin
    SnapshotAction snapshot = new SnapshotAction();

    @Mixin
    McpAction mcp = new McpAction();

    @Mixin
    ConnectionAction connections = new ConnectionAction();

    @Mixin
    AboutAction about = new AboutAction();

    @Mixin
    SharedOptions shared = new SharedOptions();

    @Parameters(paramLabel = "FOLDER", hidden = true)
    List<String> operands = new ArrayList<>();

    /** Mixins that are actions, each with its own options. */
    static SequencedMap<Action, List<OptionSpec>> actions(CommandLine commandLine) {
        Arguments arguments = commandLine.getCommand();
        SequencedMap<Action, List<OptionSpec>> actions = new LinkedHashMap<>();
        for (Action action : List.of(
                arguments.compare,
                arguments.drift,
                arguments.snapshot,
                arguments.mcp,
                arguments.connections,
                arguments.about)) {
            actions.put(action, optionsOf(action, commandLine));
        }
        return actions;
    }

    static List<OptionSpec> sharedOptions(CommandLine commandLine) {
        return optionsOf(commandLine.<Arguments>getCommand().shared, commandLine);
    }

    private static List<OptionSpec> optionsOf(Object mixin, CommandLine commandLine) {
        for (CommandSpec spec : commandLine.getCommandSpec().mixins().values()) {
            if (mixin.equals(spec.userObject())) {
                return spec.options();
            }
        }
        throw new IllegalArgumentException("not a mixin");
    }
}
