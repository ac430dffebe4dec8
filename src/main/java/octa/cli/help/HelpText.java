package octa.cli.help;

import static octa.cli.help.Commands.text;

import java.util.Comparator;
import octa.report.Output;
import octa.report.Style;
import octa.report.Style.Tone;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** {@code --help}: one screen of actions, or the options of one action. */
public record HelpText(Style style, Output out) {
    static final String EXIT_CODES =
            "0 if nothing differs, 1 if something does, and 2 for bad usage, a failure or an incomplete answer.";
    private static final int OPTION_COLUMN = 28;
    private static final int ACTION_COLUMN = 38;

    public void print(CommandSpec command) {
        if (command.parent() == null) {
            printActions(command);
        } else {
            printOptions(command);
        }
    }

    private void printActions(CommandSpec top) {
        paragraph("octa " + text(top.usageMessage().description()) + ".");
        out.line("\n" + style.paint(Tone.STRONG, "Usage: octa ACTION [options]"));
        for (CommandSpec action : Commands.actions(top)) {
            row(Commands.usage(action), text(action.usageMessage().header()), ACTION_COLUMN);
        }
        out.line("  --version, --completions, --man-page\n");
        paragraph("octa ACTION --help shows the options of an action, and an example.");
        paragraph("Exit code: " + EXIT_CODES);
    }

    private void printOptions(CommandSpec action) {
        UsageMessageSpec help = action.usageMessage();
        out.line(style.paint(Tone.STRONG, "Usage: octa " + Commands.usage(action) + " [options]") + "\n");
        paragraph(text(help.description()));
        out.line("");
        action.options().stream()
                .sorted(Comparator.comparing(OptionSpec::inherited))
                .forEach(option -> row(Commands.synopsis(option), text(option.description()), OPTION_COLUMN));
        out.line("\nExample: " + style.paint(Tone.NOTE, text(help.footer())));
    }

    private void row(String left, String right, int column) {
        out.line(Style.pad("  " + left + " ", column)
                + String.join("\n" + " ".repeat(column), style.wrap(right, column)));
    }

    private void paragraph(String text) {
        style.wrap(text, 0).forEach(out::line);
    }
}
