package octa.manifest.snapshot;

import java.time.Instant;
import java.util.List;

/** A snapshot's first line: where and when it was taken, and with which filters. */
public record SnapshotHeader(String location, Instant created, List<String> include, List<String> exclude) {
    static final int VERSION = 1;
}
