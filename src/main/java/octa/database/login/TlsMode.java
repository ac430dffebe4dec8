package octa.database.login;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** How much a connection asks of TLS, under PostgreSQL's names. */
public enum TlsMode {
    DISABLE,
    ALLOW,
    PREFER,
    REQUIRE,
    VERIFY_CA,
    VERIFY_FULL;

    public static final String NAMES = "disable, allow, prefer, require, verify-ca or verify-full";

    public static Optional<TlsMode> named(String name) {
        return Stream.of(values()).filter(mode -> mode.toString().equals(name)).findFirst();
    }

    public boolean verifies() {
        return this == VERIFY_CA || this == VERIFY_FULL;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
