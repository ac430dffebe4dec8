package octa.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import octa.compare.model.CompareRequest;
import octa.compare.model.Comparison;
import octa.compare.model.Row;
import octa.compare.model.RowSink;
import octa.manifest.Manifest;
import octa.manifest.ManifestFormat;
import octa.run.Run;
import octa.run.Warning;
import octa.storage.io.RangeFile;
import octa.storage.model.Checksum;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sides with so many names of each awkward kind that every collection of the engine goes to disk. */
class LargeSidesTest {
    private static final int COUNT = 140_000;

    @TempDir
    Path root;

    /** Side a has each file under a decomposed name with a capital, and side b has it under another name, but for one folder. */
    private static final class Generated implements ManifestFormat {
        @Override
        public String kind() {
            return "generated";
        }

        @Override
        public boolean recognises(String name, byte[] head) {
            return true;
        }

        @Override
        public Manifest open(RangeFile file, String location, Run run) {
            boolean first = file.name().equals("a");
            return (_, sink) -> {
                for (int i = COUNT; i < 2 * COUNT; i++) {
                    sink.file(entry((first ? "E\u0301/" : "moved/") + i, i));
                }
                sink.file(entry(first ? "E\u0301/paired" : "\u00c9/paired", 1));
                if (first) {
                    sink.file(entry("E\u0301/x/unknown", 2));
                    sink.file(entry("MOVED/" + COUNT, 3));
                } else {
                    sink.gap(EntryPath.of("\u00c9/x"), StorageException.changed());
                }
            };
        }

        private static Entry entry(String path, int content) {
            var digest = Content.Digest.of(Checksum.Algorithm.CRC32, "%08x".formatted(content));
            return new Entry(EntryPath.of(path), content, 0, null, List.of(), digest);
        }
    }

    @Test
    void everyRuleHoldsOnDisk() throws IOException {
        var run = new Run();
        EntryPath[] last = {EntryPath.ROOT};
        Comparison result = Comparing.of(Files.createFile(root.resolve("a")), Files.createFile(root.resolve("b")))
                .knowing(new Generated())
                .with(CompareRequest.Option.FIND_MOVES)
                .in(run)
                .into(new RowSink() {
                    @Override
                    public void start(List<String> labels) {}

                    @Override
                    public void row(Row row) {
                        assertThat(row.path().compareTo(last[0])).isPositive();
                        last[0] = row.path();
                    }
                });
        assertThat(result.summary().rows()).isEqualTo(new Comparison.Counts(1, 0, 2L * COUNT + 1, 1));
        assertThat(last[0]).hasToString("\u00c9/paired");
        assertThat(result.moves()).hasSize(Comparison.LIST_LIMIT);
        assertThat(result.moves().getFirst())
                .isEqualTo(
                        new Comparison.Move(EntryPath.of("E\u0301/" + COUNT), EntryPath.of("moved/" + COUNT), COUNT));
        assertThat(run.warnings())
                .extracting(Warning::code)
                .containsExactly("names-differ-in-normalization", "names-differ-in-case", "move-limit");
    }
}
