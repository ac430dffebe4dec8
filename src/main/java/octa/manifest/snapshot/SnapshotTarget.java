package octa.manifest.snapshot;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import octa.error.OctaException;
import octa.storage.io.LocalFailures;

/** The local file that a snapshot is written to. Only another snapshot is ever replaced, and only if that was asked for. */
record SnapshotTarget(Path path, boolean overwrite) {
    void checkReplaceable() {
        if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        if (!isSnapshot()) {
            throw new OctaException(
                    path + ": exists and is not a snapshot, so octa will not replace it; choose another name");
        }
        if (!overwrite) {
            throw new OctaException(
                    path + ": a snapshot is already there; --overwrite (over MCP, overwrite: true) replaces it");
        }
    }

    /** Only a plain file is opened, since opening a pipe would block. */
    private boolean isSnapshot() {
        if (!Files.isRegularFile(path)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(path)) {
            return SnapshotFormat.startsLikeSnapshot(in.readNBytes(SnapshotFormat.START));
        } catch (IOException e) {
            throw new OctaException(path + ": " + LocalFailures.of(e).reason(), e);
        }
    }
}
