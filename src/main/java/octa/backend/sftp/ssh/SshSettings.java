package octa.backend.sftp.ssh;

import octa.storage.connection.Connection;
import octa.storage.connection.ValueRule;

/** The connection keys that say how to log in to an SSH server. */
public final class SshSettings {
    public static final Connection.Key HOST = new Connection.Key(
            "host",
            ValueRule.matching(
                    "[^/:@\\s]+|\\[?[0-9A-Fa-f.]*(:[0-9A-Fa-f.]*){2,7}]?",
                    "must be a bare name or address; port, user and prefix have keys of their own"));
    public static final Connection.Key PORT = new Connection.Key("port", ValueRule.PORT);
    public static final Connection.Key AUTH =
            new Connection.Key("auth", ValueRule.matching("agent|key|password", "must be agent, key or password"));
    public static final Connection.Key KEY = new Connection.Key("key", ValueRule.FILE);
    public static final Connection.Key KNOWN_HOSTS = new Connection.Key("known_hosts", ValueRule.FILE);
    public static final Connection.Key ACCEPT_NEW_HOST_KEY = new Connection.Key("accept_new_host_key", ValueRule.FLAG);

    private SshSettings() {}
}
