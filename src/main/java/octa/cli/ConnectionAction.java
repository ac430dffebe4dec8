package octa.cli;

import octa.cli.terminal.Console;
import octa.storage.connection.Connections;

/** An action on the saved connections. None uses the network. */
abstract class ConnectionAction extends Action {
    final Connections connections;
    final Console console;

    ConnectionAction(Connections connections, Console console) {
        this.connections = connections;
        this.console = console;
    }

    @Override
    final boolean usesSettings() {
        return false;
    }
}
