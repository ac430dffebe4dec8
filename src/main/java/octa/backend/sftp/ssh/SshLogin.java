package octa.backend.sftp.ssh;

import java.io.IOException;
import java.net.InetAddress;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.apache.sshd.client.ClientBuilder;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.auth.keyboard.UserAuthKeyboardInteractiveFactory;
import org.apache.sshd.client.auth.password.UserAuthPasswordFactory;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.NamedFactory;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.cipher.BuiltinCiphers;
import org.apache.sshd.common.cipher.Cipher;
import org.apache.sshd.common.io.nio2.Nio2ServiceFactoryFactory;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.core.CoreModuleProperties;

/** Connects to one server, checks its key and logs in. Each connection has a client of its own, which ends with it. */
public final class SshLogin {
    /** As much as may be asked for and not yet read, so that the channel's window never holds the server back. */
    private static final long WINDOW = 64L << 20;

    private static final int SOCKET_READ = 256 << 10;

    public interface Subsystem<T> {
        T start(ClientSession session, Duration timeout) throws IOException;
    }

    private final SshTarget target;
    private final Duration timeout;

    public SshLogin(SshTarget target, Duration timeout) {
        this.target = target;
        this.timeout = timeout;
    }

    /** Logs in, and starts a subsystem on the session. */
    public <T> T connect(Subsystem<T> subsystem) throws StorageException {
        var knownHosts = new KnownHosts(target);
        var objection = new AtomicReference<Optional<String>>(Optional.empty());
        SshClient client = newClient();
        client.setSignatureFactories(client.getSignatureFactories().stream()
                .sorted(Comparator.comparingInt(algorithm -> knownHosts.rank(algorithm.getName())))
                .toList());
        client.setServerKeyVerifier((_, _, key) -> {
            objection.set(knownHosts.objection(key));
            return objection.get().isEmpty();
        });
        String refusal = offerCredentials(client);
        client.start();
        try {
            ClientSession session = reach(client);
            logIn(session, refusal);
            T started = subsystem.start(session, timeout);
            // A client cannot be stopped from one of its own threads.
            session.addCloseFutureListener(_ -> Thread.startVirtualThread(client::stop));
            return started;
        } catch (IOException | RuntimeException e) {
            client.stop();
            if (objection.get().isPresent()) {
                throw new StorageException(Code.LOGIN_REFUSED, objection.get().get());
            }
            throw e instanceof StorageException known ? known : unreachable(e);
        }
    }

    private SshClient newClient() {
        SshClient client = ClientBuilder.builder()
                .hostConfigEntryResolver(HostConfigEntryResolver.EMPTY)
                .build();
        client.setIoServiceFactoryFactory(new Nio2ServiceFactoryFactory());
        client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
        // The JDK runs AES-GCM on the processor's own instructions. SSHD's first choice, ChaCha20, is plain Java.
        Set<NamedFactory<Cipher>> ciphers = new LinkedHashSet<>(
                List.of(BuiltinCiphers.aes128gcm, BuiltinCiphers.aes256gcm, BuiltinCiphers.aes128ctr));
        ciphers.addAll(client.getCipherFactories());
        client.setCipherFactories(List.copyOf(ciphers));
        CoreModuleProperties.NIO_WORKERS.set(client, 2);
        CoreModuleProperties.TCP_NODELAY.set(client, true);
        CoreModuleProperties.WINDOW_SIZE.set(client, WINDOW);
        CoreModuleProperties.NIO2_READ_BUFFER_SIZE.set(client, SOCKET_READ);
        CoreModuleProperties.REQUEST_SUBSYSTEM_REPLY.set(client, true);
        return client;
    }

    private ClientSession reach(SshClient client) throws IOException {
        try {
            InetAddress.getAllByName(target.host());
        } catch (UnknownHostException e) {
            throw new StorageException(Code.UNREACHABLE, "cannot reach " + target.host() + ": no such host", e);
        }
        return client.connect(target.user(), target.host(), target.port())
                .verify(timeout)
                .getSession();
    }

    /** Returns what to say if the server refuses it all. */
    private String offerCredentials(SshClient client) {
        return switch (target.credentials()) {
            case SshTarget.Password(String password) -> {
                client.addPasswordIdentity(password);
                client.setUserAuthFactories(
                        List.of(UserAuthPasswordFactory.INSTANCE, UserAuthKeyboardInteractiveFactory.INSTANCE));
                yield "the server does not accept the password";
            }
            case SshTarget.Keys keys -> {
                var identities = new Identities(keys, timeout);
                client.setUserAuthFactories(List.of(identities));
                yield identities.summary();
            }
        };
    }

    private void logIn(ClientSession session, String refusal) throws IOException {
        try {
            session.auth().verify(timeout);
        } catch (SshException e) {
            // A server that has seen too many wrong keys hangs up with a protocol error.
            int reason = e.getDisconnectCode();
            if (reason == SshConstants.SSH2_DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE
                    || String.valueOf(e.getMessage()).contains("Too many authentication failures")) {
                throw new StorageException(Code.LOGIN_REFUSED, "login as " + target.user() + " refused: " + refusal);
            }
            throw e;
        }
    }

    private StorageException unreachable(Exception failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String why = cause instanceof TimeoutException || cause instanceof SocketTimeoutException
                ? "the server does not answer"
                : Objects.requireNonNullElse(cause.getMessage(), "the server hung up");
        return new StorageException(
                Code.UNREACHABLE, "cannot reach " + target.host() + ":" + target.port() + ": " + why, failure);
    }
}
