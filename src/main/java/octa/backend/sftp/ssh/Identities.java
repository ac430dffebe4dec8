package octa.backend.sftp.ssh;

import java.io.IOException;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.PublicKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.sshd.client.auth.pubkey.KeyAgentIdentity;
import org.apache.sshd.client.auth.pubkey.KeyPairIdentity;
import org.apache.sshd.client.auth.pubkey.PublicKeyIdentity;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.OpenSshCertificate;
import org.apache.sshd.common.session.SessionContext;
import org.apache.sshd.common.signature.SignatureFactoriesManager;
import org.jspecify.annotations.Nullable;

/**
 * The keys and certificates that one login offers, in order. A server hangs up after about six, so those that the user
 * named come first, then the agent's others, and last the usual files that the agent does not hold.
 */
final class Identities {
    private final List<Offer> offers = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();
    private final List<KeyFile> files;

    Identities(SshCredentials credentials, SignatureFactoriesManager signatures, Duration timeout) {
        String passphrase = credentials.passwordFirst() ? null : credentials.secret();
        files = credentials.files().stream()
                .map(file -> KeyFile.read(file, passphrase))
                .toList();
        List<Offer> inAgent = ask(credentials.agent(), timeout);
        List<Offer> last = new ArrayList<>();
        for (KeyFile file : files) {
            List<Offer> held = inAgent.stream()
                    .filter(offer -> offer.isOf(file.publicKey()))
                    .toList();
            held.forEach(this::add);
            KeyPair pair = file.pair();
            if (pair != null) {
                var own = new Offer(pair.getPublic(), new KeyPairIdentity(signatures, null, pair));
                if (credentials.filesNamed()) {
                    add(own);
                } else {
                    last.add(own);
                }
            } else if (held.isEmpty()) {
                problems.add(file.problem(passphrase != null));
            }
        }
        if (!credentials.filesOnly()) {
            inAgent.forEach(this::add);
        }
        last.forEach(this::add);
        credentials.certificates().reversed().forEach(file -> addCertificate(file, inAgent));
        for (Offer offer : offers) {
            if (offer.shown() instanceof OpenSshCertificate certificate
                    && !OpenSshCertificate.isValidNow(certificate)) {
                problems.add("the certificate " + certificate.getId() + " has expired or is not valid yet");
            }
        }
    }

    List<PublicKeyIdentity> all() {
        return List.copyOf(offers);
    }

    /** True if the connection's secret may be a passphrase, which must never be sent to a server. */
    boolean mayNeedPassphrase() {
        return files.stream().anyMatch(file -> file.locked() || file.pair() == null);
    }

    /** What was offered, and why any key was not, for the message of a refused login. */
    String summary() {
        String offered = offers.isEmpty()
                ? "there is no key to offer, from an SSH agent or a key file"
                : "the server accepts no key of the " + offers.size() + " offered";
        return problems.isEmpty() ? offered : offered + " (" + String.join("; ", problems) + ")";
    }

    private void add(Offer offer) {
        if (offers.stream().noneMatch(other -> other.fingerprint().equals(offer.fingerprint()))) {
            offers.add(offer);
        }
    }

    private void addCertificate(Path file, List<Offer> inAgent) {
        if (!(KeyFile.readPublic(file).orElse(null) instanceof OpenSshCertificate certificate)) {
            problems.add(file + " is not a certificate");
            return;
        }
        List<Offer> signers = new ArrayList<>(offers);
        signers.addAll(inAgent);
        Optional<Offer> certified = signers.stream()
                .filter(offer -> offer.isOf(certificate))
                .findFirst()
                .map(offer -> new Offer(certificate, offer.signer()));
        certified.ifPresent(offer -> {
            offers.removeIf(other -> other.fingerprint().equals(offer.fingerprint()));
            offers.addFirst(offer);
        });
    }

    /** The agent's certificates, and then its keys. */
    private List<Offer> ask(@Nullable Path socket, Duration timeout) {
        List<Offer> held = new ArrayList<>();
        if (socket != null) {
            var agent = new UnixAgent(socket, timeout);
            try {
                for (Map.Entry<PublicKey, String> key : agent.getIdentities()) {
                    held.add(new Offer(key.getKey(), new KeyAgentIdentity(agent, key.getKey(), key.getValue())));
                }
            } catch (IOException e) {
                problems.add("the SSH agent at " + socket + " does not answer");
            }
        }
        held.sort(Comparator.comparing(offer -> !(offer.shown() instanceof OpenSshCertificate)));
        return held;
    }

    /** A key or a certificate that is shown to the server, and the holder of its private key. */
    private record Offer(PublicKey shown, PublicKeyIdentity signer) implements PublicKeyIdentity {
        boolean isOf(@Nullable PublicKey key) {
            return key != null && KeyUtils.compareKeys(plain(shown), plain(key));
        }

        String fingerprint() {
            return shown instanceof OpenSshCertificate certificate
                    ? KeyUtils.getFingerPrint(certificate.getCertPubKey()) + Arrays.toString(certificate.getNonce())
                    : KeyUtils.getFingerPrint(shown);
        }

        @Override
        public KeyPair getKeyIdentity() {
            return new KeyPair(shown, null);
        }

        /** A certificate is signed for with its key's algorithm, but SSHD expects the certificate's own name back. */
        @Override
        public Map.Entry<String, byte[]> sign(SessionContext session, String algorithm, byte[] data) throws Exception {
            boolean signerHasCertificate = signer.getKeyIdentity().getPublic() instanceof OpenSshCertificate;
            String asked = signerHasCertificate ? algorithm : KeyUtils.getSignatureAlgorithm(algorithm, shown);
            return Map.entry(algorithm, signer.sign(session, asked, data).getValue());
        }

        private static PublicKey plain(PublicKey key) {
            return key instanceof OpenSshCertificate certificate ? certificate.getCertPubKey() : key;
        }
    }
}
