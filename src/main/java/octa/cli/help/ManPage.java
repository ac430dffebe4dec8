package octa.cli.help;

import octa.config.Version;
import octa.report.Output;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The man page, in roff. */
public record ManPage(CommandSpec top, Output out) {
    public void print() {
        out.line(".TH OCTA 1 \"\" \"octa " + Version.current() + "\" \"User Commands\"");
        out.line(".SH NAME");
        text("octa - " + Commands.text(top.usageMessage().description()));
        out.line(".SH SYNOPSIS\n.nf");
        Commands.actions(top).forEach(action -> text("octa " + Commands.usage(action) + " [options]"));
        out.line(".fi\n.SH OPTIONS");
        options(top);
        for (CommandSpec action : Commands.actions(top)) {
            out.line(".SS " + escape(Commands.usage(action)));
            text(action.usageMessage().description());
            options(action);
            out.line(".PP\nExample:\n.EX");
            text(action.usageMessage().footer());
            out.line(".EE");
        }
        out.line(".SH EXIT STATUS");
        text(HelpText.EXIT_CODES);
    }

    private void options(CommandSpec command) {
        for (OptionSpec option : command.options()) {
            if (!option.inherited()) {
                out.line(".TP\n.B " + escape(Commands.synopsis(option)));
                text(option.description());
            }
        }
    }

    /** The mark at the start keeps roff from reading a leading dot as a request. */
    private void text(String... lines) {
        out.line("\\&" + escape(Commands.text(lines)));
    }

    private static String escape(String text) {
        return text.replace("\\", "\\e")
                .replace("-", "\\-")
                .replace("'", "\\(aq")
                .replace("\"", "\\(dq")
                .replace("~", "\\(ti");
    }
}
