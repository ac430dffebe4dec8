package octa.cli;

import java.util.List;
import octa.error.OctaException;
import octa.report.ConnectionList;
import octa.storage.connection.Connection;
import octa.storage.connection.Connections;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --add-connection}, {@code --list-connections} and {@code --remove-connection}. None uses the network. */
final class ConnectionAction implements Action {
    @Option(
            names = "--add-connection",
            description = "Save a way to reach a bucket or server. SPEC is key=value,... with a name and a kind "
                    + "(s3, azure, gcs, sftp or webdav); an unknown key shows the keys of that kind.")
    boolean add;

    @Option(
            names = "--secret-env",
            paramLabel = "VAR",
            description = "The variable that holds the connection's secret. Only its name is saved.")
    @Nullable
    String secretEnv;

    @Option(names = "--list-connections", description = "Show the saved connections.")
    boolean list;

    @Option(names = "--remove-connection", description = "Forget a saved connection.")
    boolean remove;

    @Override
    public Topic topic() {
        return new Topic(
                "Save connections to remote storage",
                List.of("--add-connection SPEC [--secret-env VAR]", "--list-connections", "--remove-connection NAME"),
                "--add-connection kind=s3,name=old,bucket=exports,endpoint=https://minio.internal --secret-env OLD_SECRET",
                List.of("--format"));
    }

    @Override
    public Exit run(Call call) {
        if (secretEnv != null && !add) {
            throw new OctaException("--secret-env does not belong to " + call.flag() + "; see octa --help");
        }
        if (call.shared().format != null && !list) {
            throw new OctaException("--format does not belong to " + call.flag() + "; see octa --help");
        }
        Connections connections = call.beans().get(Connections.class);
        if (add) {
            Connection connection = connections.parse(call.oneOperand("SPEC"), secretEnv);
            boolean replaced = connections.add(connection);
            call.console().summary((replaced ? "Replaced" : "Saved") + " the connection " + connection.name());
        } else if (remove) {
            String name = call.oneOperand("NAME");
            connections.remove(name);
            call.console().summary("Removed the connection " + name);
        } else if (list) {
            call.noOperands();
            ConnectionList.print(
                    connections.list(),
                    call.format(),
                    call.console().style(),
                    call.console().out());
        }
        return Exit.OK;
    }
}
