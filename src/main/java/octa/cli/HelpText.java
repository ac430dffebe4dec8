package octa.cli;

import java.util.List;
import octa.report.Output;
import octa.report.Style;
import octa.report.Style.Tone;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** {@code --help}, from the picocli model: grouped by action, with an example of each. */
record HelpText(CommandLine commandLine, Style style) {
    static final String SUMMARY = "compares folders byte for byte and explains schema drift, on disk or in the cloud";
    static final String EXIT_CODES =
            "0: complete, and nothing differs. 1: complete, and something differs. 2: bad usage, a failure, or an incomplete answer.";

    private static final int DESCRIPTION_COLUMN = 28;

    void print(Output out) {
        paragraph("octa " + SUMMARY + ".", 0, out);
        Arguments.actions(commandLine).forEach((action, options) -> {
            Action.Topic topic = action.topic();
            heading(topic.title(), out);
            topic.usages().forEach(usage -> out.line("  octa " + usage));
            options.forEach(option -> option(option, out));
            if (!topic.sharedOptions().isEmpty()) {
                paragraph("Also: " + String.join(", ", topic.sharedOptions()), 4, out);
            }
            out.line("  Example: " + style.paint(Tone.NOTE, "octa " + topic.example()));
        });
        heading("Shared options", out);
        Arguments.sharedOptions(commandLine).forEach(option -> option(option, out));
        heading("Exit codes", out);
        paragraph(EXIT_CODES, 2, out);
    }

    /** "-f, --format NAME". */
    static String synopsis(OptionSpec option) {
        return String.join(", ", option.names()) + (option.arity().max() > 0 ? " " + option.paramLabel() : "");
    }

    private void heading(String title, Output out) {
        out.line("\n" + style.paint(Tone.STRONG, title));
    }

    private void option(OptionSpec option, Output out) {
        List<String> lines = style.wrap(String.join(" ", option.description()), DESCRIPTION_COLUMN);
        out.line(Style.pad("    " + synopsis(option) + " ", DESCRIPTION_COLUMN)
                + String.join("\n" + " ".repeat(DESCRIPTION_COLUMN), lines));
    }

    private void paragraph(String text, int indent, Output out) {
        style.wrap(text, indent).forEach(line -> out.line(" ".repeat(indent) + line));
    }
}
