package octa.cli.help;

import static octa.cli.help.Commands.text;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import octa.report.Output;
import octa.report.Style;
import octa.report.Style.Tone;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** {@code --help}: one screen of actions, or the options of one action. */
public record HelpText(Style style, Output out) {
    static final String EXIT_CODES =
            "0 if nothing differs, 1 if something does, and 2 for bad usage, a failure or an incomplete answer.";
    /** picocli lays out nothing narrower. */
    private static final int NARROWEST = 60;

    private static final int LONGEST_OPTION = 24;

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
        Map<String, String> actions = new LinkedHashMap<>();
        Commands.actions(top)
                .forEach(action -> actions.put(
                        Commands.usage(action), text(action.usageMessage().header())));
        out.write(layout(top).createTextTable(actions).toString());
        out.line("  --version, --completions, --man-page\n");
        paragraph("octa ACTION --help shows the options of an action, and an example.");
        paragraph("Exit code: " + EXIT_CODES);
    }

    private void printOptions(CommandSpec action) {
        UsageMessageSpec help = action.usageMessage();
        out.line(style.paint(Tone.STRONG, "Usage: octa " + Commands.usage(action) + " [options]") + "\n");
        paragraph(text(help.description()));
        out.line("");
        Help layout = layout(action);
        out.write(layout.optionList(
                layout.createDefaultLayout(),
                Comparator.comparing(OptionSpec::inherited),
                layout.parameterLabelRenderer()));
        out.line("\nExample: " + style.paint(Tone.NOTE, text(help.footer())));
    }

    private Help layout(CommandSpec command) {
        command.usageMessage().width(Math.max(NARROWEST, style.width())).longOptionsMaxWidth(LONGEST_OPTION);
        // The arguments have been parsed, so this only puts a space between an option and its value.
        command.parser().separator(" ");
        return new Help(command, Help.defaultColorScheme(Help.Ansi.OFF));
    }

    private void paragraph(String text) {
        style.wrap(text, 0).forEach(out::line);
    }
}
