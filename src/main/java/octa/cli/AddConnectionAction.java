package octa.cli;

import octa.cli.terminal.Console;
import octa.storage.connection.Connection;
import octa.storage.connection.Connections;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "--add-connection",
        customSynopsis = "SPEC",
        header = "Save a way to reach a bucket or server.",
        description =
                "SPEC is key=value,... with a name and a kind (s3, azure, gcs, sftp, webdav, postgresql or mysql). An unknown key "
                        + "shows the keys of that kind.",
        footer = "octa --add-connection kind=s3,name=old,bucket=exports,endpoint=https://minio.internal "
                + "--secret-env OLD_SECRET")
final class AddConnectionAction extends ConnectionAction {
    @Option(
            names = "--secret-env",
            paramLabel = "VAR",
            description = "The variable that holds the connection's secret. Only its name is saved.")
    @Nullable
    String secretEnv;

    AddConnectionAction(Connections connections, Console console) {
        super(connections, console);
    }

    @Override
    Exit run() {
        Connection connection = connections.parse(oneOperand("SPEC"), secretEnv);
        boolean replaced = connections.add(connection);
        console.summary((replaced ? "Replaced" : "Saved") + " the connection " + connection.name());
        return Exit.OK;
    }
}
