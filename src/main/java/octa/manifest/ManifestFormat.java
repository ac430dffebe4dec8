package octa.manifest;

import java.io.IOException;
import octa.run.Run;
import octa.storage.io.RangeFile;

/**
 * A kind of file that can stand for a folder, as a CDI bean. A new kind needs a bean and a subclass of
 * {@code ManifestContract}, and no edit elsewhere. The bean's own class touches no library type.
 */
public interface ManifestFormat {
    /** How many of a file's first bytes {@link #recognises} is given, if the file has that many. */
    int HEAD = 8192;

    /** What users call such a file, such as {@code snapshot} or {@code checksum list}. */
    String kind();

    /** {@code name} is the file's own name. No two formats may claim one file. */
    boolean recognises(String name, byte[] head);

    /**
     * Reads no more than a header. A file that cannot be used is refused with an {@link octa.error.OctaException}, here or
     * in {@link Manifest#read}.
     *
     * @param location the file's full location, for messages
     */
    Manifest open(RangeFile file, String location, Run run) throws IOException;
}
