package octa.storage.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import octa.error.Failures;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.jspecify.annotations.Nullable;

/** Puts NIO's exceptions into words. */
public final class LocalFailures {
    private LocalFailures() {}

    public static StorageException of(@Nullable IOException failure) {
        if (failure != null && Failures.isOutOfDescriptors(failure)) {
            throw new UncheckedIOException(failure);
        }
        return switch (failure) {
            case StorageException known -> known;
            case NoSuchFileException _ -> new StorageException(Code.NOT_FOUND, "no such file or folder", failure);
            case AccessDeniedException _ -> new StorageException(Code.PERMISSION_DENIED, "permission denied", failure);
            case NotDirectoryException _ -> new StorageException(Code.NOT_A_FOLDER, "not a folder", failure);
            case FileSystemException other -> inWords(other.getReason(), other);
            case null -> inWords(null, null);
            default -> inWords(failure.getMessage(), failure);
        };
    }

    private static StorageException inWords(@Nullable String reason, @Nullable IOException cause) {
        String words = reason == null || reason.isEmpty() ? "input/output error" : reason;
        return new StorageException(Code.IO_ERROR, Character.toLowerCase(words.charAt(0)) + words.substring(1), cause);
    }
}
