package octa.cli;

import java.util.List;
import octa.config.Defaults;
import octa.report.Output;
import picocli.AutoComplete;
import picocli.CommandLine.Option;

/** What octa says about itself. None of it waits for Quarkus. */
final class AboutAction implements Action {
    @Option(
            names = {"-h", "--help"},
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            description = "Show the version.")
    boolean version;

    @Option(names = "--completions", description = "Print a completion script for bash and zsh.")
    boolean completions;

    @Option(names = "--man-page", description = "Print the man page, in roff.")
    boolean manPage;

    @Override
    public Topic topic() {
        return new Topic(
                "About octa",
                List.of("--help", "--version", "--completions", "--man-page"),
                "--completions > ~/.local/share/bash-completion/completions/octa",
                List.of());
    }

    @Override
    public Exit run(Call call) {
        call.noOperands();
        Output out = call.console().out();
        if (help) {
            new HelpText(call.commandLine(), call.console().style()).print(out);
        } else if (completions) {
            // picocli's script turns off the shell's own completion of paths, which nearly every operand needs.
            out.write(AutoComplete.bash("octa", call.commandLine()).replaceAll(".*compopt \\+o default\n", ""));
        } else if (manPage) {
            new ManPage(call.commandLine(), out).print();
        } else {
            out.line("octa " + Defaults.version());
        }
        return Exit.OK;
    }
}
