package octa.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import octa.compare.model.RowSelection;
import octa.compare.model.Status;
import octa.storage.model.StorageException;
import org.junit.jupiter.api.Test;

class FailingCopyTest {
    /** The failure has to meet another span in the middle of its grouping, so there are many copies and many files. */
    @Test
    void equalCopiesAreNeverDifferentBecauseTheFirstFails() {
        var remote = new MemoryBuckets();
        var random = new Random(1);
        byte[] data = new byte[256 << 10];
        List<String> others = List.of("b", "c", "d", "e", "f", "g");
        for (int file = 100; file < 300; file++) {
            long failsFrom = random.nextInt(data.length / 4, data.length / 2);
            remote.add("a", "f" + file, data.length, List.of(), (_, offset, length) -> {
                if (offset >= failsFrom) {
                    throw StorageException.changed();
                }
                return new ByteArrayInputStream(data, (int) offset, (int) length);
            });
            for (String bucket : others) {
                remote.put(bucket, "f" + file, data);
            }
        }
        Comparing.Outcome outcome = Comparing.of(
                        "mem://a", "mem://b", "mem://c", "mem://d", "mem://e", "mem://f", "mem://g")
                .on(remote)
                .showing(new RowSelection(EnumSet.allOf(Status.class), 0, true))
                .run();
        assertThat(outcome.statuses()).hasSize(200).allMatch(row -> row.endsWith(" error"));
    }
}
