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
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import octa.config.Environment;
import octa.error.OctaException;
import octa.storage.model.RealPaths;

/** The certificate authorities that a TLS connection trusts. */
public final class TrustedCertificates {
    /** Debian, Red Hat, SUSE, and Alpine, macOS and the BSDs. */
    private static final List<String> SYSTEM_BUNDLES = List.of(
            "/etc/ssl/certs/ca-certificates.crt",
            "/etc/pki/tls/certs/ca-bundle.crt",
            "/etc/ssl/ca-bundle.pem",
            "/etc/ssl/cert.pem");

    private static final List<String> SYSTEM_STORES = List.of("KeychainStore", "KeychainStore-ROOT", "Windows-ROOT");

    private TrustedCertificates() {}

    /**
     * Trusts only {@code caFile}, if there is one. Otherwise it trusts the runtime's authorities and the system's, for
     * which {@code SSL_CERT_FILE} stands in. Those take a while to read, so call it only when TLS is needed.
     */
    public static SSLContext context(Optional<String> caFile, Environment environment) {
        return caFile.isPresent() ? trusting(named(caFile.get(), environment)) : usualAnd(List.of(), environment);
    }

    static SSLContext usualAnd(List<String> caFiles, Environment environment) {
        Set<Certificate> all = new HashSet<>(runtimes());
        environment
                .get("SSL_CERT_FILE")
                .ifPresentOrElse(file -> all.addAll(named(file, environment)), () -> addSystems(all));
        caFiles.forEach(file -> all.addAll(named(file, environment)));
        return trusting(all);
    }

    private static SSLContext trusting(Collection<? extends Certificate> authorities) {
        try {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate authority : authorities) {
                store.setCertificateEntry(Integer.toString(store.size()), authority);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (IOException | GeneralSecurityException e) {
            throw new OctaException("TLS cannot be set up", e);
        }
    }

    private static List<Certificate> runtimes() {
        try {
            TrustManagerFactory runtime = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            runtime.init((KeyStore) null);
            return List.of(((X509TrustManager) runtime.getTrustManagers()[0]).getAcceptedIssuers());
        } catch (GeneralSecurityException e) {
            throw new OctaException("the Java runtime's trusted certificates cannot be read", e);
        }
    }

    private static void addSystems(Set<Certificate> all) {
        for (String bundle : SYSTEM_BUNDLES) {
            try {
                all.addAll(read(Path.of(bundle)));
                break;
            } catch (IOException | GeneralSecurityException e) {
                // This system keeps its bundle elsewhere.
            }
        }
        for (String type : SYSTEM_STORES) {
            try {
                KeyStore store = KeyStore.getInstance(type);
                store.load(null, null);
                for (String alias : Collections.list(store.aliases())) {
                    if (store.isCertificateEntry(alias)) {
                        all.add(store.getCertificate(alias));
                    }
                }
            } catch (IOException | GeneralSecurityException e) {
                // The store belongs to another operating system.
            }
        }
    }

    private static Collection<? extends Certificate> named(String name, Environment environment) {
        Path file = RealPaths.expandHome(name, environment);
        try {
            return read(file);
        } catch (IOException e) {
            throw new OctaException(file + ": the file of trusted certificates cannot be read", e);
        } catch (GeneralSecurityException e) {
            throw new OctaException(file + ": expected certificates in PEM form", e);
        }
    }

    private static Collection<? extends Certificate> read(Path file) throws IOException, GeneralSecurityException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            var certificates = CertificateFactory.getInstance("X.509").generateCertificates(in);
            if (certificates.isEmpty()) {
                throw new GeneralSecurityException("no certificate");
            }
            return certificates;
        }
    }
}
