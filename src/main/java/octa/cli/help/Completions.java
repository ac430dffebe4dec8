package octa.cli.help;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The completion script for bash and zsh. */
public final class Completions {
    private Completions() {}

    /** Actions are completed like options, since they may stand anywhere on the line. */
    public static String script(CommandSpec top) {
        CommandSpec flat = CommandSpec.create();
        Commands.actions(top)
                .forEach(action ->
                        flat.addOption(OptionSpec.builder(action.name()).build()));
        Commands.options(top).values().stream()
                .distinct()
                .forEach(option -> flat.addOption(option.toBuilder().build()));
        // picocli's script turns off the shell's own completion of paths, which nearly every operand needs.
        return AutoComplete.bash("octa", new CommandLine(flat)).replaceAll(".*compopt \\+o default\n", "");
    }
}
