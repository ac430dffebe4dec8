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
        String script = AutoComplete.bash("octa", new CommandLine(flat)).replaceAll(".*compopt \\+o default\n", "");
        return script.replaceFirst("(?m)^  local (\\w+)=\\(.*# --format values$", "$0" + formatsByAction(top));
    }

    /** Lines that narrow the script's list of formats, whose name is {@code $1}, to those of the action on the line. */
    private static String formatsByAction(CommandSpec top) {
        var lines = new StringBuilder();
        for (CommandSpec action : Commands.actions(top)) {
            OptionSpec format = action.findOption("--format");
            if (format != null) {
                lines.append("\n  [[ \" \\${COMP_WORDS[*]}\" != *\" " + action.name() + "\"* ]] || $1=("
                        + String.join(" ", format.completionCandidates()) + ")");
            }
        }
        return lines.toString();
    }
}
