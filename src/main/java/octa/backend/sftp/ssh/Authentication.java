package octa.backend.sftp.ssh;

import java.io.IOException;
import java.security.KeyPair;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.auth.keyboard.UserAuthKeyboardInteractiveFactory;
import org.apache.sshd.client.auth.password.PasswordAuthenticationReporter;
import org.apache.sshd.client.auth.password.UserAuthPasswordFactory;
import org.apache.sshd.client.auth.pubkey.PublicKeyAuthenticationReporter;
import org.apache.sshd.client.auth.pubkey.PublicKeyIdentity;
import org.apache.sshd.client.auth.pubkey.UserAuthPublicKey;
import org.apache.sshd.client.auth.pubkey.UserAuthPublicKeyFactory;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.signature.SignatureFactoriesManager;

/**
 * Proves who the user is, with a key, a password, or both if the server demands both. The second is never a fallback for
 * a first that the server has rejected.
 */
final class Authentication extends UserAuthPublicKeyFactory
        implements PublicKeyAuthenticationReporter, PasswordAuthenticationReporter {
    private enum State {
        UNTRIED,
        REJECTED,
        ACCEPTED
    }

    private final SshCredentials credentials;
    private final Identities identities;
    private final Duration timeout;
    private volatile State key = State.UNTRIED;
    private volatile State password = State.UNTRIED;
    private volatile List<String> serverMethods = List.of();

    /** Sets the client up. It must come before the client connects. */
    static Authentication on(SshClient client, SshCredentials credentials, Duration timeout) {
        var login = new Authentication(credentials, new Identities(credentials, client, timeout), timeout);
        var byPassword = UserAuthPasswordFactory.INSTANCE;
        var byPrompt = UserAuthKeyboardInteractiveFactory.INSTANCE;
        client.setUserAuthFactories(
                credentials.secret() == null
                        ? List.of(login)
                        : credentials.passwordFirst()
                                ? List.of(byPassword, byPrompt, login)
                                : List.of(login, byPassword, byPrompt));
        client.setPasswordIdentityProvider(_ -> login.passwords());
        client.setPublicKeyAuthenticationReporter(login);
        client.setPasswordAuthenticationReporter(login);
        return login;
    }

    private Authentication(SshCredentials credentials, Identities identities, Duration timeout) {
        this.credentials = credentials;
        this.identities = identities;
        this.timeout = timeout;
    }

    void logIn(ClientSession session) throws IOException {
        try {
            session.auth().verify(timeout);
        } catch (SshException e) {
            // A server that has seen too many wrong keys hangs up with a protocol error.
            if (e.getDisconnectCode() == SshConstants.SSH2_DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE
                    || String.valueOf(e.getMessage()).contains("Too many authentication failures")) {
                throw new StorageException(
                        Code.LOGIN_REFUSED, "login as " + session.getUsername() + " refused: " + refusal());
            }
            throw e;
        }
    }

    private String refusal() {
        if (key == State.ACCEPTED && password != State.REJECTED && passwords().isEmpty()) {
            return "the server accepts the key, and also wants " + String.join(" or ", serverMethods)
                    + "; for a password, save a connection with auth=password and --secret-env";
        }
        boolean passwordFailed = password == State.REJECTED
                || key == State.ACCEPTED
                || (credentials.passwordFirst() && password != State.ACCEPTED && key == State.UNTRIED);
        return passwordFailed ? "the server does not accept the password" : identities.summary();
    }

    private List<String> passwords() {
        String secret = credentials.secret();
        boolean isPassword = credentials.passwordFirst() || (key != State.REJECTED && !identities.mayNeedPassphrase());
        return secret != null && isPassword && password != State.ACCEPTED ? List.of(secret) : List.of();
    }

    @Override
    public UserAuthPublicKey createUserAuth(ClientSession ignored) {
        return new UserAuthPublicKey() {
            @Override
            protected Iterator<PublicKeyIdentity> createPublicKeyIterator(
                    ClientSession session, SignatureFactoriesManager signatures) {
                return password == State.REJECTED
                        ? Collections.emptyIterator()
                        : identities.all().iterator();
            }
        };
    }

    @Override
    public void signalAuthenticationFailure(
            ClientSession session, String service, KeyPair identity, boolean partial, List<String> methods) {
        key = partial || key == State.ACCEPTED ? State.ACCEPTED : State.REJECTED;
        serverMethods = methods;
    }

    @Override
    public void signalAuthenticationFailure(
            ClientSession session, String service, String sent, boolean partial, List<String> methods) {
        password = partial ? State.ACCEPTED : State.REJECTED;
    }

    /** Both reporters have this method, so it must be overridden. */
    @Override
    public void signalAuthenticationExhausted(ClientSession session, String service) {}
}
