package octa.backend.http;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import octa.config.Environment;
import octa.error.OctaException;

/** A connection's {@code ca_file}: certificates in PEM that are trusted in place of the system's. */
public final class CaFile {
    private CaFile() {}

    public static SSLContext trusting(String caFile, Environment environment) {
        Path file = caFile.startsWith("~/") ? environment.home().resolve(caFile.substring(2)) : Path.of(caFile);
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                trusted.setCertificateEntry(Integer.toString(trusted.size()), certificate);
            }
            if (trusted.size() == 0) {
                throw new GeneralSecurityException("no certificate");
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(trusted);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (IOException e) {
            throw new OctaException(file + ": the file of trusted certificates cannot be read", e);
        } catch (GeneralSecurityException e) {
            throw new OctaException(file + ": expected certificates in PEM form", e);
        }
    }
}
