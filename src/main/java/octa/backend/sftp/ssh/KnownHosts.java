package octa.backend.sftp.ssh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import octa.storage.model.StorageException;
import org.apache.sshd.client.config.hosts.KnownHostEntry;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.OpenSshCertificate;
import org.apache.sshd.common.config.keys.PublicKeyEntry;

/** What the {@code known_hosts} files say about one server. */
final class KnownHosts {
    private static final String PLAIN = "";
    private static final String REVOKED = "revoked";
    private static final String AUTHORITY = "cert-authority";

    /** {@code key} is the type and the Base64 text, as on the line. */
    private record Line(Path file, String marker, String key) {}

    private final SshTarget target;
    private final List<Line> lines = new ArrayList<>();

    KnownHosts(SshTarget target) throws StorageException {
        this.target = target;
        for (Path file : target.knownHosts()) {
            if (Files.notExists(file)) {
                continue;
            }
            try {
                for (KnownHostEntry entry : KnownHostEntry.readKnownHostEntries(file)) {
                    if (entry.isHostMatch(
                            target.knownAs().name(), target.knownAs().port())) {
                        PublicKeyEntry key = entry.getKeyEntry();
                        lines.add(new Line(
                                file,
                                Objects.requireNonNullElse(entry.getMarker(), PLAIN),
                                key.getKeyType() + " " + Base64.getEncoder().encodeToString(key.getKeyData())));
                    }
                }
            } catch (IOException e) {
                throw new StorageException(
                        StorageException.Code.LOGIN_REFUSED, "the host key cannot be checked: cannot read " + file, e);
            }
        }
    }

    /** A server has several keys and shows only one, so the types that are on record rank first (lowest). */
    int rank(String algorithm) {
        if (algorithm.contains("-cert-")) {
            return marked(AUTHORITY).findAny().isPresent() ? 0 : 3;
        }
        String type = KeyUtils.getCanonicalKeyType(algorithm) + " ";
        return marked(PLAIN).anyMatch(line -> line.key().startsWith(type)) ? 1 : 2;
    }

    /** The reason to refuse the key, or empty if it is trusted. */
    synchronized Optional<String> objection(PublicKey shown) {
        PublicKey key = shown instanceof OpenSshCertificate certificate ? certificate.getCertPubKey() : shown;
        PublicKey signer = shown instanceof OpenSshCertificate certificate ? certificate.getCaPubKey() : null;
        String named = "the host key of " + target.knownAs() + " (" + KeyUtils.getKeyType(key) + " "
                + KeyUtils.getFingerPrint(key) + ")";
        if (has(REVOKED, key) || (signer != null && has(REVOKED, signer))) {
            return Optional.of(named + " is revoked");
        }
        if (has(PLAIN, key) || (signer != null && has(AUTHORITY, signer))) {
            return Optional.empty();
        }
        Optional<Line> other = marked(PLAIN).findFirst();
        if (other.isPresent()) {
            return Optional.of(
                    named + " has changed: it is not the one in " + other.get().file()
                            + "; if the server really has a new key, remove the old one with ssh-keygen -R");
        }
        Path file = target.knownHosts().getFirst();
        if (!target.acceptNewHostKey()) {
            return Optional.of(named + " is unknown; check it and add it to " + file
                    + ", or save a connection with accept_new_host_key=true");
        }
        try {
            add(file, key);
            return Optional.empty();
        } catch (IOException e) {
            // A key that is not on record would be accepted again after it changed.
            return Optional.of(named + " is new, and cannot be added to " + file);
        }
    }

    private void add(Path file, PublicKey key) throws IOException {
        Path folder = file.toAbsolutePath().getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        String before = Files.exists(file) ? Files.readString(file, ISO_8859_1) : "";
        String start = before.isEmpty() || before.endsWith("\n") ? "" : "\n";
        String text = PublicKeyEntry.toString(key);
        Files.writeString(file, start + target.knownAs() + " " + text + "\n", CREATE, APPEND);
        lines.add(new Line(file, PLAIN, text));
    }

    private boolean has(String marker, PublicKey key) {
        String text = PublicKeyEntry.toString(key);
        return marked(marker).anyMatch(line -> line.key().equals(text));
    }

    private Stream<Line> marked(String marker) {
        return lines.stream().filter(line -> line.marker().equals(marker));
    }
}
