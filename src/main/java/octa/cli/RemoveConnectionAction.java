package octa.cli;

import octa.cli.terminal.Console;
import octa.storage.connection.Connections;
import picocli.CommandLine.Command;

@Command(
        name = "--remove-connection",
        customSynopsis = "NAME",
        header = "Forget a saved connection.",
        description = "Forget a saved connection. Nothing on its server changes.",
        footer = "octa --remove-connection old")
final class RemoveConnectionAction extends ConnectionAction {
    RemoveConnectionAction(Connections connections, Console console) {
        super(connections, console);
    }

    @Override
    Exit run() {
        String name = oneOperand("NAME");
        connections.remove(name);
        console.summary("Removed the connection " + name);
        return Exit.OK;
    }
}
