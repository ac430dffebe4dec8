package octa.backend.sftp.ssh;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.sshd.client.auth.pubkey.KeyAgentIdentity;
import org.apache.sshd.client.auth.pubkey.KeyPairIdentity;
import org.apache.sshd.client.auth.pubkey.PublicKeyIdentity;
import org.apache.sshd.client.auth.pubkey.UserAuthPublicKey;
import org.apache.sshd.client.auth.pubkey.UserAuthPublicKeyFactory;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.config.keys.AuthorizedKeyEntry;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntryResolver;
import org.apache.sshd.common.signature.SignatureFactoriesManager;
import org.apache.sshd.common.util.io.resource.PathResource;
import org.apache.sshd.common.util.security.SecurityUtils;
import org.jspecify.annotations.Nullable;

/** The keys that one login offers: the agent's, then those in files. */
final class Identities extends UserAuthPublicKeyFactory {
    private final List<PublicKeyIdentity> inAgent = new ArrayList<>();
    private final List<KeyPair> inFiles = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();

    Identities(SshTarget.Keys keys, Duration timeout) {
        for (Path file : keys.files()) {
            load(file, keys.passphrase());
        }
        if (keys.agent() != null) {
            ask(new UnixAgent(keys.agent(), timeout), keys);
        }
    }

    /** What was offered, and why any key was not, for the message of a refused login. */
    String summary() {
        int count = inAgent.size() + inFiles.size();
        String offered = count == 0
                ? "there is no key to offer, from an SSH agent or a key file"
                : "the server accepts no key of the " + count + " offered";
        return problems.isEmpty() ? offered : offered + " (" + String.join("; ", problems) + ")";
    }

    @Override
    public UserAuthPublicKey createUserAuth(ClientSession ignored) {
        return new UserAuthPublicKey() {
            @Override
            protected Iterator<PublicKeyIdentity> createPublicKeyIterator(
                    ClientSession session, SignatureFactoriesManager signatures) {
                List<PublicKeyIdentity> all = new ArrayList<>(inAgent);
                inFiles.forEach(pair -> all.add(new KeyPairIdentity(signatures, session, pair)));
                return all.iterator();
            }
        };
    }

    private void load(Path file, @Nullable String passphrase) {
        var locked = new AtomicBoolean();
        FilePasswordProvider unlock = (_, _, _) -> {
            locked.set(true);
            return passphrase;
        };
        int before = inFiles.size();
        try (InputStream in = Files.newInputStream(file)) {
            Iterable<KeyPair> pairs = SecurityUtils.loadKeyPairIdentities(null, new PathResource(file), in, unlock);
            if (pairs != null) {
                pairs.forEach(inFiles::add);
            }
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            // The parser's message may quote the key, so the problem is named below instead.
        }
        if (inFiles.size() > before) {
            return;
        }
        if (!locked.get()) {
            problems.add(file + (Files.isReadable(file) ? " is not a private key" : " cannot be read"));
        } else if (passphrase == null) {
            problems.add(file + " needs a passphrase: use ssh-add, or save a connection with --secret-env");
        } else {
            problems.add("the passphrase does not open " + file);
        }
    }

    private void ask(UnixAgent agent, SshTarget.Keys keys) {
        try {
            for (Map.Entry<PublicKey, String> held : agent.getIdentities()) {
                if (!keys.filesOnly() || isAmong(held.getKey(), keys.files())) {
                    inAgent.add(new KeyAgentIdentity(agent, held.getKey(), held.getValue()));
                }
            }
        } catch (IOException e) {
            problems.add("the SSH agent at " + keys.agent() + " does not answer");
        }
    }

    /** Goes by each file's public half, since the private one may be locked. */
    private static boolean isAmong(PublicKey key, List<Path> files) {
        for (Path file : files) {
            Path half = file.toString().endsWith(".pub") ? file : Path.of(file + ".pub");
            try {
                for (AuthorizedKeyEntry entry : AuthorizedKeyEntry.readAuthorizedKeys(half)) {
                    if (KeyUtils.compareKeys(key, entry.resolvePublicKey(null, PublicKeyEntryResolver.IGNORING))) {
                        return true;
                    }
                }
            } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
                // Without a public half, the file vouches for none of the agent's keys.
            }
        }
        return false;
    }
}
