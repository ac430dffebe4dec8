package octa.cli;

import octa.cli.option.FormatOption;
import octa.cli.terminal.Console;
import octa.report.ConnectionList;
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

    ListConnectionsAction(Connections connections, Console console) {
        super(connections, console);
    }

    @Override
    Exit run() {
        noOperands();
        ConnectionList.print(connections.list(), format.forOutput(console.out()), console.style(), console.out());
        return Exit.OK;
    }
}
