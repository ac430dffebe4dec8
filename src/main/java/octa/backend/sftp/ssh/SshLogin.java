package octa.backend.sftp.ssh;

import io.quarkus.runtime.ImageMode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.PublicKey;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.apache.sshd.client.ClientBuilder;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.global.OpenSshHostKeysHandler;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.NamedFactory;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.cipher.BuiltinCiphers;
import org.apache.sshd.common.cipher.Cipher;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.io.nio2.Nio2ServiceFactoryFactory;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.random.JceRandomFactory;
import org.apache.sshd.common.session.Session;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.net.SshdSocketAddress;
import org.apache.sshd.core.CoreModuleProperties;

/** Connects to one server, checks its key and logs in. Each connection has a client of its own, which ends with it. */
public final class SshLogin {
    /** Larger than all the read-ahead, so that the channel's window never holds the server back. */
    private static final long WINDOW = 64L << 20;

    /** Four times the usual, and half of the most that SSHD decodes. */
    private static final long PACKET = 128 << 10;

    private static final int SOCKET_READ = 256 << 10;

    static {
        if (ImageMode.current().isNativeImage()) {
            NativeCrypto.keepBouncyCastleToEd25519();
        }
    }

    public interface Subsystem<T> {
        T start(SshSession ssh) throws IOException;
    }

    private final SshTarget target;
    private final Duration timeout;

    public SshLogin(SshTarget target, Duration timeout) {
        this.target = target;
        this.timeout = timeout;
    }

    /** Logs in, and starts a subsystem on the session. */
    public <T> T connect(Subsystem<T> subsystem) throws StorageException {
        SshTarget jump = target.jump();
        if (jump == null) {
            InetSocketAddress address = resolve();
            return logIn(address, address.getAddress().getHostAddress() + ":" + target.port(), subsystem);
        }
        SshSession outer;
        try {
            outer = new SshLogin(jump, timeout).connect(ssh -> ssh);
        } catch (StorageException e) {
            throw new StorageException(e.code(), "jump host " + jump.host() + ": " + e.reason(), e);
        }
        String name = jump.user() + "@" + outer.address() + ">" + target.host() + ":" + target.port();
        // SSHD connects only to sockets. The forwarded port takes no more connections once the login is over.
        try (var tunnel = outer.session()
                .createLocalPortForwardingTracker(
                        SshdSocketAddress.LOCALHOST_ADDRESS, new SshdSocketAddress(target.host(), target.port()))) {
            return logIn(tunnel.getBoundAddress().toInetSocketAddress(), name, inner -> {
                inner.session().addCloseFutureListener(_ -> outer.session().close(true));
                return subsystem.start(inner);
            });
        } catch (IOException e) {
            outer.session().close(true);
            throw failure(e);
        }
    }

    private InetSocketAddress resolve() throws StorageException {
        try {
            return new InetSocketAddress(InetAddress.getByName(target.host()), target.port());
        } catch (UnknownHostException e) {
            throw new StorageException(Code.UNREACHABLE, "cannot reach " + target.host() + ": no such host", e);
        }
    }

    private <T> T logIn(InetSocketAddress address, String name, Subsystem<T> subsystem) throws StorageException {
        var knownHosts = new KnownHosts(target);
        var objection = new AtomicReference<Optional<String>>(Optional.empty());
        Set<String> hostKeys = ConcurrentHashMap.newKeySet();
        SshClient client = newClient();
        client.setSignatureFactories(client.getSignatureFactories().stream()
                .sorted(Comparator.comparingInt(algorithm -> knownHosts.rank(algorithm.getName())))
                .toList());
        client.setServerKeyVerifier((_, _, key) -> {
            hostKeys.add(KeyUtils.getFingerPrint(key));
            objection.set(knownHosts.objection(key));
            return objection.get().isEmpty();
        });
        client.setGlobalRequestHandlers(List.of(new OpenSshHostKeysHandler() {
            @Override
            protected Result handleHostKeys(
                    Session session, Collection<? extends PublicKey> keys, boolean wantReply, Buffer buffer) {
                keys.forEach(key -> hostKeys.add(KeyUtils.getFingerPrint(key)));
                return Result.Replied;
            }
        }));
        Authentication authentication = Authentication.on(client, target.credentials(), timeout);
        client.start();
        try {
            ClientSession session =
                    client.connect(target.user(), address).verify(timeout).getSession();
            authentication.logIn(session);
            T started = subsystem.start(new SshSession(session, name, hostKeys));
            // A client cannot be stopped from one of its own threads.
            session.addCloseFutureListener(_ -> Thread.startVirtualThread(client::stop));
            return started;
        } catch (IOException | RuntimeException e) {
            client.stop();
            throw objection
                    .get()
                    .map(why -> new StorageException(Code.LOGIN_REFUSED, why))
                    .orElseGet(() -> failure(e));
        }
    }

    private SshClient newClient() throws StorageException {
        SshClient client = ClientBuilder.builder()
                .hostConfigEntryResolver(HostConfigEntryResolver.EMPTY)
                .randomFactory(JceRandomFactory.INSTANCE)
                .build();
        client.setIoServiceFactoryFactory(new Nio2ServiceFactoryFactory());
        client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
        // The JDK runs AES-GCM on the processor's own instructions. SSHD's first choice, ChaCha20, is plain Java.
        Set<NamedFactory<Cipher>> ciphers = new LinkedHashSet<>(
                List.of(BuiltinCiphers.aes128gcm, BuiltinCiphers.aes256gcm, BuiltinCiphers.aes128ctr));
        ciphers.addAll(client.getCipherFactories());
        client.setCipherFactories(List.copyOf(ciphers));
        // Bouncy Castle's NTRU Prime takes far longer than the rest of a login.
        client.setKeyExchangeFactories(client.getKeyExchangeFactories().stream()
                .sorted(Comparator.comparing(exchange -> exchange.getName().startsWith("sntrup")))
                .toList());
        String exchanges = target.keyExchanges();
        if (exchanges != null) {
            var chosen = KeyExchanges.choose(exchanges, client.getKeyExchangeFactories());
            if (chosen.isEmpty()) {
                throw new StorageException(
                        Code.LOGIN_REFUSED, "KexAlgorithms in ~/.ssh/config leaves no algorithm that octa has");
            }
            client.setKeyExchangeFactories(chosen);
        }
        CoreModuleProperties.NIO_WORKERS.set(client, 2);
        CoreModuleProperties.TCP_NODELAY.set(client, true);
        CoreModuleProperties.WINDOW_SIZE.set(client, WINDOW);
        CoreModuleProperties.MAX_PACKET_SIZE.set(client, PACKET);
        CoreModuleProperties.NIO2_READ_BUFFER_SIZE.set(client, SOCKET_READ);
        CoreModuleProperties.REQUEST_SUBSYSTEM_REPLY.set(client, true);
        return client;
    }

    private StorageException failure(Exception failure) {
        if (failure instanceof StorageException known) {
            return known;
        }
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String why = cause instanceof TimeoutException || cause instanceof SocketTimeoutException
                ? "the server does not answer"
                : Objects.requireNonNullElse(cause.getMessage(), "the server hung up");
        if (cause instanceof SshException ssh
                && ssh.getDisconnectCode() == SshConstants.SSH2_DISCONNECT_KEY_EXCHANGE_FAILED
                && why.contains("(client: ")) {
            return new StorageException(
                    Code.LOGIN_REFUSED,
                    why.replaceFirst("client: \\S* / server:", "the server offers")
                            + (why.contains("kex algorithms") ? "; add one with KexAlgorithms in ~/.ssh/config" : ""));
        }
        String via = target.jump() == null ? "" : " through " + target.jump().host();
        return new StorageException(
                Code.UNREACHABLE, "cannot reach " + target.host() + ":" + target.port() + via + ": " + why, failure);
    }
}
