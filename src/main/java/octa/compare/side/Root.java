package octa.compare.side;

import java.io.IOException;
import java.util.List;
import octa.error.OctaException;
import octa.manifest.Manifest;
import octa.manifest.ManifestFormat;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.io.LocalFailures;
import octa.storage.io.RangeFile;
import org.jspecify.annotations.Nullable;

/** One location of a comparison. It is taken for a folder until it turns out to be a file that stands for one. */
public final class Root implements AutoCloseable {
    private final String label;
    private final Folder folder;
    private volatile boolean refusesArchive;
    private volatile String kind = "folder";
    private volatile @Nullable Manifest manifest;

    Root(String label, Folder folder) {
        this.label = label;
        this.folder = folder;
    }

    public String label() {
        return label;
    }

    /** For a manifest, this is the location of its file. */
    public Folder folder() {
        return folder;
    }

    public String kind() {
        return kind;
    }

    public boolean isFolder() {
        return manifest == null;
    }

    /** Also holds for a remote location that turns out to be an archive later. */
    public void refuseIfArchive() {
        refusesArchive = true;
        Manifest open = manifest;
        if (open != null && open.isArchive()) {
            throw new OctaException(
                    folder.location() + ": an archive cannot be sharded, since every shard would read all of it");
        }
    }

    @Nullable
    Manifest manifest() {
        return manifest;
    }

    /** Opens the location, which is a file, from its start. Returns false if no format knows it. */
    synchronized boolean openManifest(List<ManifestFormat> formats, Run run) {
        close();
        RangeFile file = folder.asFile();
        try {
            byte[] head = file.read(0, (int) Math.min(file.size(), ManifestFormat.HEAD));
            for (ManifestFormat format : formats) {
                if (format.recognises(file.name(), head)) {
                    manifest = format.open(file, folder.location().toString(), run);
                    kind = format.kind();
                    if (refusesArchive) {
                        refuseIfArchive();
                    }
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    OctaException unreadable(IOException cause) {
        return new OctaException(
                folder.location() + ": " + LocalFailures.of(cause).reason(), cause);
    }

    @Override
    public void close() {
        try {
            Manifest open = manifest;
            if (open != null) {
                open.close();
            }
        } catch (IOException e) {
            // It was only read, so nothing is lost.
        }
    }
}
