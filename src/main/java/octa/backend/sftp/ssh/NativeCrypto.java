package octa.backend.sftp.ssh;

import org.apache.sshd.common.util.security.SecurityProviderChoice;
import org.apache.sshd.common.util.security.SecurityUtils;

/**
 * A native image refuses ciphers and key agreements from a provider that was made after the build, as SSHD's Bouncy
 * Castle is. So there the JDK does everything but Ed25519, which SSHD cannot take from it.
 */
final class NativeCrypto {
    private static final String BOUNCY_CASTLE = "org.apache.sshd.security.provider.BC.";

    private NativeCrypto() {}

    /** Must come before any other use of SSHD's keys or ciphers. */
    static void keepBouncyCastleToEd25519() {
        System.setProperty(BOUNCY_CASTLE + "supportAll", "false");
        System.setProperty(BOUNCY_CASTLE + "KeyFactory", "Ed25519,EdDSA");
        System.setProperty(BOUNCY_CASTLE + "Signature", "Ed25519,EdDSA");
        // Asking registers the providers, which makes Bouncy Castle the default one.
        if (SecurityUtils.isBouncyCastleRegistered()) {
            SecurityUtils.setDefaultProviderChoice(SecurityProviderChoice.EMPTY);
        }
    }
}
