package octa.cli;

import java.util.List;
import octa.cli.option.FormatOption;
import octa.cli.option.Reports;
import octa.cli.terminal.Console;
import octa.report.ConnectionList;
import octa.report.OutputFormat;
import octa.storage.connection.Connections;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "--list-connections",
        header = "Show the saved connections.",
        description = "Show the saved connections. They hold no secret.",
        footer = "octa --list-connections -f json")
final class ListConnectionsAction extends ConnectionAction {
    @Mixin
    FormatOption format = new FormatOption();

    private final Reports.Opener reports;

    ListConnectionsAction(Connections connections, Console console, Reports.Opener reports) {
        super(connections, console);
        this.reports = reports;
    }

    @Override
    List<OutputFormat> formats() {
        return ConnectionList.FORMATS;
    }

    @Override
    Exit run() {
        noOperands();
        ConnectionList.print(connections.list(), reports.stdout(format));
        return Exit.OK;
    }
}
