package octa.backend.sftp.ssh;

import java.util.Set;
import org.apache.sshd.client.session.ClientSession;

/**
 * A connection on which the user has logged in.
 *
 * @param address the IP address and port; behind a jump host, its login and address and then the name that it was given
 * @param hostKeys the fingerprints of the key that the server showed, and of any others that it announces later
 */
public record SshSession(ClientSession session, String address, Set<String> hostKeys) {}
