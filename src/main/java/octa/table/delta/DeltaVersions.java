package octa.table.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Strings;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import octa.format.FormatException;
import octa.table.log.TableFolder;
import octa.table.log.VersionChoice;

/** The versions that a Delta log still holds, by the names of its files. */
final class DeltaVersions {
    private final TableFolder root;
    private final DeltaFiles files;
    private final NavigableSet<Long> commits = new TreeSet<>();
    private final NavigableSet<Long> checkpoints = new TreeSet<>();

    DeltaVersions(TableFolder root, DeltaFiles files) {
        this.root = root;
        this.files = files;
        for (String name : root.logFiles()) {
            boolean isCommit = DeltaSource.COMMIT.matcher(name).matches();
            if (isCommit || DeltaSource.CHECKPOINT.matcher(name).matches()) {
                (isCommit ? commits : checkpoints).add(Long.parseLong(name.substring(0, DeltaSource.VERSION_DIGITS)));
            }
        }
    }

    long latest() {
        return Math.max(commits.isEmpty() ? 0 : commits.last(), checkpoints.isEmpty() ? 0 : checkpoints.last());
    }

    /** The commits that follow the last checkpoint of a version, newest first. */
    List<String> commitsOf(long version) {
        return commits
                .subSet(Objects.requireNonNullElse(checkpoints.floor(version), -1L), false, version, true)
                .reversed()
                .stream()
                .map(DeltaVersions::commit)
                .toList();
    }

    long chosen() throws IOException {
        VersionChoice choice = root.choice();
        Optional<Instant> time = choice.time();
        long version = time.isPresent()
                ? at(time.get())
                : choice.number()
                        .orElseThrow(() ->
                                choice.absent("a Delta version is a number, or a time such as 2026-10-14T09:30:00Z"));
        long earliest = commits.contains(0L) || checkpoints.isEmpty() ? 0 : checkpoints.first();
        if (version < earliest || version > latest()) {
            throw choice.absent("its log holds "
                    + (earliest == latest() ? "only version " : "the versions " + earliest + " to ") + latest());
        }
        return version;
    }

    private long at(Instant time) throws IOException {
        List<Long> all = List.copyOf(commits);
        int after = 0;
        for (int end = all.size(); after < end; ) {
            int middle = (after + end) >>> 1;
            if (timeOf(all.get(middle)).isAfter(time)) {
                end = middle;
            } else {
                after = middle + 1;
            }
        }
        if (after == 0) {
            throw root.choice()
                    .absent(all.isEmpty() ? "its log holds no commit" : "its log starts at " + timeOf(all.getFirst()));
        }
        long version = all.get(after - 1);
        if (version < latest() && !commits.contains(version + 1)) {
            throw root.choice().absent("its log lacks the commit " + (version + 1) + ", which may be earlier");
        }
        return version;
    }

    /** Delta's own readers mostly take the file's time, but a copy of the table does not keep that. */
    private Instant timeOf(long version) throws IOException {
        try (InputStream in = files.logFile(commit(version)).stream(0);
                MappingIterator<JsonNode> actions =
                        new ObjectMapper().readerFor(JsonNode.class).readValues(in)) {
            while (actions.hasNextValue()) {
                JsonNode info = actions.nextValue().path("commitInfo");
                JsonNode millis =
                        info.hasNonNull("inCommitTimestamp") ? info.get("inCommitTimestamp") : info.path("timestamp");
                if (millis.isIntegralNumber()) {
                    return Instant.ofEpochMilli(millis.asLong());
                }
            }
        }
        throw new FormatException(
                FormatException.Code.UNSUPPORTED,
                "the commit " + version + " records no time, so give a version's number");
    }

    private static String commit(long version) {
        return Strings.padStart(Long.toString(version), DeltaSource.VERSION_DIGITS, '0') + ".json";
    }
}
