package octa.backend.sftp.ssh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.util.Base64;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.sshd.common.config.keys.AuthorizedKeyEntry;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.config.keys.PublicKeyEntryResolver;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;
import org.apache.sshd.common.util.io.resource.PathResource;
import org.apache.sshd.common.util.security.SecurityUtils;
import org.jspecify.annotations.Nullable;

/**
 * What could be read of one key file.
 *
 * @param pair null if the private key could not be read
 * @param publicKey may be known without the private key, so that the agent can sign in the file's place
 * @param locked true if the file asked for a passphrase
 */
record KeyFile(Path path, @Nullable KeyPair pair, @Nullable PublicKey publicKey, boolean locked) {
    private static final String OPENSSH_MAGIC = "openssh-key-v1\0";

    static KeyFile read(Path path, @Nullable String passphrase) {
        var locked = new AtomicBoolean();
        FilePasswordProvider unlock = (_, _, _) -> {
            locked.set(true);
            return passphrase;
        };
        try (InputStream in = Files.newInputStream(path)) {
            Iterable<KeyPair> pairs = SecurityUtils.loadKeyPairIdentities(null, new PathResource(path), in, unlock);
            if (pairs != null && pairs.iterator().hasNext()) {
                KeyPair pair = pairs.iterator().next();
                return new KeyFile(path, pair, pair.getPublic(), locked.get());
            }
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            // The parser's message may quote the key, so problem() names the cause instead.
        }
        Optional<PublicKey> half =
                readPublic(Path.of(path + ".pub")).or(() -> readPublic(path)).or(() -> readHeader(path));
        return new KeyFile(path, null, half.orElse(null), locked.get());
    }

    /** A public key or a certificate. */
    static Optional<PublicKey> readPublic(Path file) {
        try {
            return Optional.ofNullable(AuthorizedKeyEntry.readAuthorizedKeys(file)
                    .getFirst()
                    .resolvePublicKey(null, PublicKeyEntryResolver.IGNORING));
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            return Optional.empty();
        }
    }

    /** OpenSSH's own format keeps the public key unencrypted, after the names of the cipher and the key derivation. */
    private static Optional<PublicKey> readHeader(Path file) {
        try {
            String base64 = Files.readString(file, ISO_8859_1).replaceAll("-----.*-----", "");
            var header = new ByteArrayBuffer(Base64.getMimeDecoder().decode(base64));
            header.rpos(OPENSSH_MAGIC.length());
            for (int field = 0; field < 3; field++) {
                header.getBytes();
            }
            header.getInt();
            return Optional.of(header.getPublicKey());
        } catch (IOException | RuntimeException e) {
            return Optional.empty();
        }
    }

    /** Why there is no private key. */
    String problem(boolean hadPassphrase) {
        if (!locked) {
            return path + (Files.isReadable(path) ? " is not a private key" : " cannot be read");
        }
        return hadPassphrase
                ? "the passphrase does not open " + path
                : path + " needs a passphrase: use ssh-add, or save a connection with --secret-env";
    }
}
