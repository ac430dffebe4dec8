package octa.cli;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import octa.cli.help.Commands;
import octa.cli.help.OptionHints;
import octa.error.OctaException;
import octa.report.OutputFormat;
import octa.report.Words;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.OverwrittenOptionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses the arguments, and says in one line what is wrong with them. */
record Arguments(CommandLine top) {
    /** Returns the action that was chosen, or the top command if there is none. */
    CommandSpec parse(List<String> args) {
        List<String> ordered = actionFirst(args);
        // Making an action takes time, so a call that names one is spared the others.
        addActions(flag -> ordered.indexOf(flag) == 0);
        if (top.getSubcommands().isEmpty()) {
            addActions(_ -> true);
        }
        try {
            ParseResult result = top.parseArgs(ordered.toArray(String[]::new));
            return (result.hasSubcommand() ? result.subcommand() : result).commandSpec();
        } catch (ParameterException e) {
            addActions(flag -> !top.getSubcommands().containsKey(flag));
            throw usage(describe(e), e.getCommandLine().getCommandSpec());
        }
    }

    static OctaException usage(String problem, CommandSpec command) {
        return new OctaException(problem + "; see " + command.qualifiedName() + " --help");
    }

    private void addActions(Predicate<String> wanted) {
        OctaCommand.ACTIONS.stream()
                .filter(action -> wanted.test(flagOf(action)))
                .forEach(action -> offerOwnFormats(
                        top.addSubcommand(action).getSubcommands().get(flagOf(action))));
        top.setCaseInsensitiveEnumValuesAllowed(true);
    }

    /** The help, the completions and the parser all take an action's formats from its option. */
    private static void offerOwnFormats(@Nullable CommandLine action) {
        CommandSpec spec = requireNonNull(action).getCommandSpec();
        OptionSpec option = spec.findOption("--format");
        if (option != null) {
            List<OutputFormat> own = action.<Action>getCommand().formats();
            ITypeConverter<OutputFormat> oneOfThem = name -> own.stream()
                    .filter(format -> format.toString().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow();
            spec.remove(option)
                    .addOption(option.toBuilder()
                            .completionCandidates(
                                    own.stream().map(OutputFormat::toString).toList())
                            .converters(oneOfThem)
                            .build());
        }
    }

    private static String flagOf(Class<? extends Action> action) {
        return requireNonNull(action.getAnnotation(Command.class)).name();
    }

    /** An action is a picocli subcommand, which must come first. Users may write it anywhere, and as --action=OPERAND. */
    private List<String> actionFirst(List<String> args) {
        List<String> actions = new ArrayList<>();
        List<String> rest = new ArrayList<>();
        List<String> flags = OctaCommand.ACTIONS.stream().map(Arguments::flagOf).toList();
        boolean options = true;
        for (String arg : args) {
            options &= !arg.equals("--");
            List<String> parts = List.of(arg.split("=", 2));
            if (options && flags.contains(parts.getFirst())) {
                actions.add(parts.getFirst());
                rest.addAll(parts.subList(1, parts.size()));
            } else {
                rest.add(arg);
            }
        }
        if (actions.size() > 1) {
            throw usage("a call takes one action, and got " + Words.and(actions), top.getCommandSpec());
        }
        actions.addAll(rest);
        return actions;
    }

    private String describe(ParameterException mistake) {
        ArgSpec option = mistake.getArgSpec();
        return switch (mistake) {
            case UnmatchedArgumentException e -> unknown(e);
            case OverwrittenOptionException e -> nameOf(e.getOverwritten()) + " is given twice";
            case MissingParameterException e ->
                nameOf(e.getMissing().getFirst()) + " needs a value, "
                        + e.getMissing().getFirst().paramLabel();
            default ->
                option != null && option.type().isEnum()
                        ? nameOf(option) + " is '" + mistake.getValue() + "', and must be one of "
                                + String.join(", ", option.completionCandidates())
                        : String.valueOf(mistake.getMessage());
        };
    }

    private String unknown(UnmatchedArgumentException mistake) {
        String option = mistake.getUnmatched().isEmpty()
                ? ""
                : mistake.getUnmatched().getFirst().split("=", 2)[0];
        CommandSpec action = mistake.getCommandLine().getCommandSpec();
        if (Commands.options(top.getCommandSpec()).containsKey(option)) {
            return action.parent() == null ? OctaCommand.NO_ACTION : option + " does not belong to " + action.name();
        }
        List<String> similar = OptionHints.forUnknown(option, action);
        return "unknown option " + option
                + (similar.isEmpty() ? "" : " (did you mean " + String.join(" or ", similar) + "?)");
    }

    private static String nameOf(ArgSpec argument) {
        return argument instanceof OptionSpec option ? option.longestName() : argument.paramLabel();
    }
}
