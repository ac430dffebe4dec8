package octa.cli;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import octa.error.OctaException;
import octa.report.Output;
import octa.report.Words;
import picocli.CommandLine;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.OverwrittenOptionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses the arguments, runs the one action that they choose, and turns any failure into one line and an exit code. */
public final class Cli {
    private static final List<String> ALWAYS_ALLOWED = List.of("--quiet", "--verbose");

    private final Console console;
    private final Beans beans;

    public Cli(Console console, Beans beans) {
        this.console = console;
        this.beans = beans;
    }

    /** Known before the arguments are parsed, so that the server can start meanwhile. */
    public static boolean asksForServer(List<String> args) {
        return args.contains("--mcp");
    }

    public Exit run(List<String> args) {
        try {
            try {
                return dispatch(args);
            } finally {
                console.out().flush();
            }
        } catch (Output.ClosedPipeException e) {
            return Exit.CLOSED_PIPE;
        } catch (RuntimeException | Error e) {
            console.fail(e);
            return Exit.TROUBLE;
        }
    }

    private Exit dispatch(List<String> args) {
        // No option has these types, and picocli would load them all to be ready.
        System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
        System.setProperty("picocli.disable.closures", "true");
        var arguments = new Arguments();
        CommandLine commandLine =
                new CommandLine(arguments).setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
        SequencedMap<Action, List<OptionSpec>> actions = Arguments.actions(commandLine);
        List<String> given = parse(commandLine, splitActionValues(args, actions.keySet()));
        console.setVerbosity(arguments.shared.quiet, arguments.shared.verbose);
        if (given.contains("--help")) {
            return arguments.about.run(new Call("--help", List.of(), arguments.shared, commandLine, console, beans));
        }
        String flag = chosenFlag(given, actions.keySet());
        Action action = actionOf(flag, actions.keySet()).orElseThrow();
        for (String option : given) {
            boolean own = requireNonNull(actions.get(action))
                    .contains(commandLine.getCommandSpec().findOption(option));
            if (!own
                    && !ALWAYS_ALLOWED.contains(option)
                    && !action.topic().sharedOptions().contains(option)) {
                throw usage(option + " does not belong to " + flag);
            }
        }
        return action.run(new Call(flag, arguments.operands, arguments.shared, commandLine, console, beans));
    }

    /** An action's flag takes no value, so that options may stand between its operands; this keeps --flag=VALUE working. */
    private static List<String> splitActionValues(List<String> args, Set<Action> actions) {
        List<String> split = new ArrayList<>();
        for (String arg : args) {
            int equals = arg.indexOf('=');
            boolean joined = equals > 0
                    && !split.contains("--")
                    && actionOf(arg.substring(0, equals), actions).isPresent();
            split.addAll(joined ? List.of(arg.substring(0, equals), arg.substring(equals + 1)) : List.of(arg));
        }
        return split;
    }

    /** Returns the long names of the options that were given. */
    private static List<String> parse(CommandLine commandLine, List<String> args) {
        try {
            return commandLine.parseArgs(args.toArray(String[]::new)).matchedOptions().stream()
                    .map(OptionSpec::longestName)
                    .distinct()
                    .toList();
        } catch (UnmatchedArgumentException e) {
            String unknown = e.getUnmatched().isEmpty()
                    ? ""
                    : e.getUnmatched().getFirst().split("=", 2)[0];
            List<String> similar = e.getSuggestions().stream()
                    .filter(name -> name.regionMatches(0, unknown, 0, 5))
                    .toList();
            throw usage("unknown option " + unknown
                    + (similar.isEmpty() ? "" : " (did you mean " + String.join(" or ", similar) + "?)"));
        } catch (OverwrittenOptionException e) {
            throw usage(nameOf(e.getOverwritten()) + " is given twice");
        } catch (MissingParameterException e) {
            throw usage(nameOf(e.getMissing().getFirst()) + " needs a value, "
                    + e.getMissing().getFirst().paramLabel());
        } catch (ParameterException e) {
            ArgSpec option = e.getArgSpec();
            throw usage(
                    option != null && option.type().isEnum()
                            ? nameOf(option) + " is '" + e.getValue() + "', and must be one of "
                                    + String.join(", ", option.completionCandidates())
                            : String.valueOf(e.getMessage()));
        }
    }

    private static String nameOf(ArgSpec argument) {
        return argument instanceof OptionSpec option ? option.longestName() : argument.paramLabel();
    }

    private static String chosenFlag(List<String> given, Set<Action> actions) {
        List<String> flags = given.stream()
                .filter(option -> actionOf(option, actions).isPresent())
                .toList();
        if (flags.isEmpty()) {
            throw usage("say what to do, as in: octa --compare-folders FOLDER FOLDER");
        }
        if (flags.size() > 1) {
            throw usage("a call takes one action, and got " + Words.and(flags));
        }
        return flags.getFirst();
    }

    private static Optional<Action> actionOf(String flag, Set<Action> actions) {
        return actions.stream()
                .filter(action -> action.topic().isChosenBy(flag))
                .findFirst();
    }

    private static OctaException usage(String problem) {
        return new OctaException(problem + "; see octa --help");
    }
}
