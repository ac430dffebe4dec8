package octa.manifest.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import octa.manifest.Manifest;
import octa.manifest.ManifestFormat;
import octa.run.Run;
import octa.storage.io.RangeFile;

/** Recognises a snapshot by its content, whatever its name. */
@Singleton
public final class SnapshotFormat implements ManifestFormat {
    /** Room for a byte-order mark and a little white space before the first key. */
    static final int START = 64;

    /** A provider, so that a comparison without a snapshot does not build the mapper. */
    private final Provider<ObjectMapper> mapper;

    public SnapshotFormat(Provider<ObjectMapper> mapper) {
        this.mapper = mapper;
    }

    @Override
    public String kind() {
        return "snapshot";
    }

    @Override
    public boolean recognises(String name, byte[] head) {
        return startsLikeSnapshot(head);
    }

    static boolean startsLikeSnapshot(byte[] head) {
        return new String(head, 0, Math.min(head.length, START), UTF_8)
                .matches("(?s)\uFEFF?\\s*\\{\\s*\"octa_snapshot\"\\s*:.*");
    }

    @Override
    public Manifest open(RangeFile file, String location, Run run) throws IOException {
        InputStream in = file.stream(0);
        try {
            return new SnapshotReader(mapper.get(), in, location, run);
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e;
        }
    }
}
