package octa.cli;

import java.util.List;
import octa.config.Defaults;
import octa.report.Output;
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

    @Override
    public Topic topic() {
        return new Topic("About octa", List.of("--help", "--version"), "--version", List.of());
    }

    @Override
    public Exit run(Call call) {
        call.noOperands();
        Output out = call.console().out();
        if (help) {
            new HelpText(call.commandLine(), call.console().style()).print(out);
        } else {
            out.line("octa " + Defaults.version());
        }
        return Exit.OK;
    }
}
