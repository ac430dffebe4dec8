package octa.config;

import static java.util.Objects.requireNonNull;

/** The version of octa that is running. */
public final class Version {
    private Version() {}

    public static String current() {
        return requireNonNull(QuarkusSources.builtIn().getValue("quarkus.application.version"));
    }
}
