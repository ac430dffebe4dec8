package octa.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.zip.CRC32C;
import octa.Trees;
import octa.compare.Comparing.Outcome;
import octa.compare.model.CompareRequest.Option;
import octa.compare.model.RowSelection;
import octa.compare.model.Status;
import octa.hash.Oracle;
import octa.storage.model.Checksum;
import octa.storage.model.Entry;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JournalTest {
    private static final Path VERSION_1 = Path.of("src/test/resources/journals/version-1.journal");

    private final MemoryBuckets remote = new MemoryBuckets();

    @TempDir
    Path root;

    private Path journal;

    @BeforeEach
    void twoEqualBuckets() {
        journal = root.resolve("journal");
        for (String key : List.of("1", "2", "3")) {
            for (String bucket : List.of("a", "b")) {
                remote.put(bucket, key, key.getBytes(UTF_8), new Checksum(Checksum.Algorithm.CRC32, "0000000" + key));
            }
        }
    }

    private Comparing buckets() {
        return Comparing.of("mem://a", "mem://b").on(remote).journal(journal);
    }

    private static long recalled(Outcome outcome) {
        return outcome.result().summary().fromJournal().rows();
    }

    /** Gives the first file of bucket b another version and time. */
    private void relist(String version, long modifiedNanos) {
        Entry old = remote.buckets.get("b").getFirst();
        remote.buckets
                .get("b")
                .set(0, new Entry(old.path(), old.size(), modifiedNanos, version, old.checksums(), old.content()));
    }

    @Test
    void aSecondRunReadsNothingAndKeepsTheRecordedHashes() throws IOException {
        Instant before = Instant.now().minusMillis(1);
        assertThat(recalled(buckets().run())).isZero();
        long size = Files.size(journal);
        Outcome again = buckets().run();
        assertThat(again.result().identical()).isTrue();
        assertThat(recalled(again)).isEqualTo(3);
        assertThat(again.result().summary().fromJournal().oldest()).isBetween(before, Instant.now());
        assertThat(again.result().summary().bytesRead()).isZero();
        assertThat(Outcome.hashes(again.rows().getFirst())).containsOnly(Oracle.blake3("1"));
        assertThat(journal).hasSize(size);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, Integer.MAX_VALUE})
    void aWholeFrameThatIsNoRowIsRefused(int length) throws IOException {
        buckets().run();
        var crc = new CRC32C();
        crc.update(ByteBuffer.allocate(4).putInt(length).array());
        byte[] frame = ByteBuffer.allocate(12)
                .putInt(4)
                .putInt(length)
                .putInt((int) crc.getValue())
                .array();
        Files.write(journal, frame, StandardOpenOption.APPEND);
        assertThatThrownBy(() -> buckets().run()).hasMessageContaining("a row that octa did not write");
    }

    @Test
    void aHashThatWasNotRecordedIsNull() {
        buckets()
                .showing(new RowSelection(EnumSet.of(Status.DIFFERENT), 0, true))
                .run();
        assertThat(Outcome.hashes(buckets().run().rows().getFirst())).containsOnlyNulls();
    }

    @Test
    void aChangedCopyIsReadAgainAndTheJournalDoesNotGrow() throws IOException {
        buckets().run();
        long size = Files.size(journal);
        for (int version = 2; version < 5; version++) {
            relist("v" + version, 0);
            assertThat(recalled(buckets().run())).isEqualTo(2);
            assertThat(journal).hasSize(size);
        }
        assertThat(recalled(buckets().run())).isEqualTo(3);
    }

    @Test
    void aCopyWithNoVersionOrThatJustChangedIsAlwaysReadAgain() {
        relist(null, 0);
        buckets().run();
        assertThat(recalled(buckets().run())).isEqualTo(2);
        relist("v1", Entry.nanos(Instant.now().plusSeconds(3600)));
        buckets().run();
        assertThat(recalled(buckets().run())).isEqualTo(2);
    }

    @Test
    void aRowThatIsNotTheSameIsNeverRecorded() {
        remote.put("a", "4", new byte[] {1});
        remote.put("b", "4", new byte[] {2});
        remote.put("a", "5", new byte[] {1});
        buckets().run();
        assertThat(buckets().run().statuses()).endsWith("4 different", "5 missing");
    }

    @Test
    void aRowSettledByChecksumServesOnlyARunThatAcceptsChecksums() {
        buckets().with(Option.USE_CHECKSUMS).run();
        assertThat(recalled(buckets().with(Option.NO_DOWNLOAD).run())).isEqualTo(3);
        assertThat(recalled(buckets().run())).isZero();
        assertThat(recalled(buckets().with(Option.USE_CHECKSUMS).run())).isEqualTo(3);
        assertThat(recalled(buckets().run())).isEqualTo(3);
    }

    @Test
    void rowsOutsideANarrowRunAreKeptAndThoseOfDeletedFilesAreDropped() throws IOException {
        buckets().run();
        long size = Files.size(journal);
        buckets().filtered(List.of("2"), List.of()).run();
        buckets().maxFiles(1).run();
        assertThat(recalled(buckets().run())).isEqualTo(3);
        remote.buckets.values().forEach(List::removeLast);
        assertThat(recalled(buckets().run())).isEqualTo(2);
        assertThat(Files.size(journal)).isLessThan(size);
    }

    @Test
    void aJournalCutOrDamagedAnywhereLosesOnlyRowsAndHeals() throws IOException {
        buckets().run();
        byte[] whole = Files.readAllBytes(journal);
        long last = 0;
        for (int end = "octa journal ".length(); end < whole.length; end += 7) {
            Files.write(journal, Arrays.copyOf(whole, end));
            Outcome outcome = buckets().run();
            assertThat(outcome.result().identical()).isTrue();
            assertThat(recalled(outcome)).isBetween(last, 2L);
            assertThat(journal).hasSize(whole.length);
            last = recalled(outcome);
        }
        assertThat(last).isEqualTo(2);
        whole[whole.length - 10] ^= 1;
        Files.write(journal, whole);
        assertThat(recalled(buckets().run())).isEqualTo(2);
    }

    @Test
    void whatIsNotThisComparisonsJournalIsRefusedAndLeftUntouched() throws IOException {
        buckets().run();
        byte[] whole = Files.readAllBytes(journal);
        assertThatThrownBy(() -> Comparing.of("mem://b", "mem://a")
                        .on(remote)
                        .journal(journal)
                        .run())
                .hasMessageContaining("a journal of other folders");
        assertThat(journal).hasBinaryContent(whole);
        for (String text : List.of("o", "my notes\n", "octa journal 2\nmore")) {
            Files.writeString(journal, text);
            assertThatThrownBy(() -> buckets().run()).hasMessageMatching(".*(is not a journal|upgrade octa).*");
            assertThat(journal).hasContent(text);
        }
        assertThatThrownBy(() -> buckets().journal(root).run()).hasMessageContaining("is not a journal");
        assertThatThrownBy(() -> buckets().journal(root.resolve("no/j")).run())
                .hasMessageContaining("no such file or folder");
    }

    @Test
    void twoRunsCannotShareAJournal() {
        Outcome first = buckets()
                .afterListing(() -> assertThatThrownBy(() -> buckets().run()).hasMessageContaining("another run"))
                .run();
        assertThat(first.result().identical()).isTrue();
    }

    @Test
    void aVersion1JournalIsStillRead() throws IOException {
        Files.copy(VERSION_1, journal);
        assertThat(recalled(buckets().run())).isEqualTo(3);
    }

    @Test
    void aLocalFileThatIsRewrittenWithItsSizeAndTimeIsReadAgain() throws Exception {
        Path a = Trees.folder(root.resolve("a"), "kept=1", "rewritten=1");
        Path b = Trees.folder(root.resolve("b"), "kept=1", "rewritten=1");
        Path inside = a.resolve("journal");
        // A change time cannot be set, and a file that changed in the last two seconds is not recorded.
        Thread.sleep(2100);
        Comparing.of(a, b).journal(inside).run();
        FileTime time = Files.getLastModifiedTime(b.resolve("rewritten"));
        Files.setLastModifiedTime(Files.writeString(b.resolve("rewritten"), "2"), time);
        Outcome outcome = Comparing.of(a, b).journal(inside).run();
        assertThat(outcome.statuses()).containsExactly("kept same", "rewritten different");
        assertThat(recalled(outcome)).isEqualTo(1);
    }
}
