package octa.cli;

import java.util.List;
import java.util.SequencedMap;
import octa.config.Defaults;
import octa.report.Output;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** The man page, in roff, from the picocli model. */
record ManPage(CommandLine commandLine, Output out) {
    void print() {
        SequencedMap<Action, List<OptionSpec>> actions = Arguments.actions(commandLine);
        out.line(".TH OCTA 1 \"\" \"octa " + Defaults.version() + "\" \"User Commands\"");
        section("NAME");
        text("octa - " + HelpText.SUMMARY);
        section("SYNOPSIS");
        out.line(".nf");
        actions.keySet().forEach(action -> action.topic().usages().forEach(usage -> text("octa " + usage)));
        out.line(".fi");
        section("OPTIONS");
        actions.forEach((action, options) -> {
            Action.Topic topic = action.topic();
            options(topic.title(), options);
            if (!topic.sharedOptions().isEmpty()) {
                out.line(".PP");
                text("Also: " + String.join(", ", topic.sharedOptions()));
            }
            out.line(".PP\nExample:\n.EX");
            text("octa " + topic.example());
            out.line(".EE");
        });
        options("Shared options", Arguments.sharedOptions(commandLine));
        section("EXIT STATUS");
        text(HelpText.EXIT_CODES);
    }

    private void options(String title, List<OptionSpec> options) {
        out.line(".SS " + escape(title));
        for (OptionSpec option : options) {
            out.line(".TP\n.B " + escape(HelpText.synopsis(option)));
            text(String.join(" ", option.description()));
        }
    }

    private void section(String title) {
        out.line(".SH " + title);
    }

    /** The mark at the start keeps a line that begins with a dot from being a request. */
    private void text(String line) {
        out.line("\\&" + escape(line));
    }

    private static String escape(String text) {
        return text.replace("\\", "\\e")
                .replace("-", "\\-")
                .replace("'", "\\(aq")
                .replace("\"", "\\(dq")
                .replace("~", "\\(ti");
    }
}
