package octa.manifest.checksums;

/** Takes off the lines that {@code gpg --clearsign} puts around a text. */
final class ClearSignature {
    private enum Place {
        OUTSIDE,
        HEADERS,
        TEXT,
        SIGNATURE
    }

    private Place place = Place.OUTSIDE;
    private boolean seen;

    /** The line as it was before signing; empty if it belongs to the signature. */
    String unwrap(String line) {
        switch (place) {
            case OUTSIDE -> {
                if (!line.strip().equals("-----BEGIN PGP SIGNED MESSAGE-----")) {
                    return line;
                }
                seen = true;
                place = Place.HEADERS;
            }
            case HEADERS -> {
                if (line.isBlank()) {
                    place = Place.TEXT;
                } else if (!line.matches("\\w+: .*")) {
                    throw new IllegalArgumentException("expected an empty line after the signature's headers");
                }
            }
            case TEXT -> {
                if (!line.strip().equals("-----BEGIN PGP SIGNATURE-----")) {
                    return line.startsWith("- ") ? line.substring(2) : line;
                }
                place = Place.SIGNATURE;
            }
            case SIGNATURE -> place = line.strip().equals("-----END PGP SIGNATURE-----") ? Place.OUTSIDE : place;
        }
        return "";
    }

    boolean wasSeen() {
        return seen;
    }

    boolean isCutShort() {
        return place != Place.OUTSIDE;
    }
}
