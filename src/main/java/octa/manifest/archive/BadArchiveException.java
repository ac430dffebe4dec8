package octa.manifest.archive;

import java.io.IOException;

/** The archive cannot be used. The message is for the user. */
final class BadArchiveException extends IOException {
    private static final long serialVersionUID = 1L;

    BadArchiveException(String message) {
        super(message);
    }

    static BadArchiveException cutShort() {
        return new BadArchiveException("the archive is cut short");
    }

    static BadArchiveException damaged(String how) {
        return new BadArchiveException("the archive is damaged: " + how);
    }
}
