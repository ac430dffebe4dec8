package octa.cli.help;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Questions about the picocli model that the help, the man page and the completions share. */
public final class Commands {
    private Commands() {}

    /** In the order in which the top command lists them. */
    static List<CommandSpec> actions(CommandSpec top) {
        return top.subcommands().values().stream()
                .map(CommandLine::getCommandSpec)
                .toList();
    }

    /** The options of the top command and of every action, by each of their names. */
    public static Map<String, OptionSpec> options(CommandSpec top) {
        Map<String, OptionSpec> options = new LinkedHashMap<>(top.optionsMap());
        actions(top).forEach(action -> action.optionsMap().forEach(options::putIfAbsent));
        return options;
    }

    /** "--snapshot FOLDER --output FILE". */
    static String usage(CommandSpec action) {
        return (action.name() + " " + String.join(" ", action.usageMessage().customSynopsis())).strip();
    }

    /** "-f, --format NAME". */
    static String synopsis(OptionSpec option) {
        return String.join(", ", option.names()) + (option.arity().max() > 0 ? " " + option.paramLabel() : "");
    }

    static String text(String... lines) {
        return String.join(" ", lines);
    }
}
