package octa.compression;

import java.io.IOException;

/** The archive cannot be used. The message is for the user. */
public final class BadArchiveException extends IOException {
    private static final long serialVersionUID = 1L;

    public BadArchiveException(String message) {
        super(message);
    }

    public static BadArchiveException cutShort() {
        return new BadArchiveException("the archive is cut short");
    }

    public static BadArchiveException damaged(String how) {
        return new BadArchiveException("the archive is damaged: " + how);
    }
}
