package octa.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.stream.Stream;
import octa.Trees;
import octa.compare.Comparing.Outcome;
import octa.compare.model.CompareRequest;
import octa.compare.model.RowSelection;
import octa.compare.model.Status;
import octa.hash.Oracle;
import octa.run.CancelledException;
import octa.run.Run;
import octa.storage.model.Checksum;
import octa.storage.model.Checksum.Algorithm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the engine reads, and what it leaves unread. */
class ReadingCostTest {
    private static final RowSelection DIFFERENT_ONLY = new RowSelection(EnumSet.of(Status.DIFFERENT), 0, true);
    private static final byte[] DATA = Oracle.randomBytes(50_000, 1);
    private static final byte[] DIGITS = "123456789".getBytes(UTF_8);

    private final MemoryBuckets remote = new MemoryBuckets();

    @TempDir
    Path local;

    private Comparing againstBucket() {
        return Comparing.of(local, "mem://b").on(remote);
    }

    private static byte[] changedAt(int index) {
        byte[] changed = DATA.clone();
        changed[index]++;
        return changed;
    }

    @Test
    void aFileWithNoCopyOfItsSizeIsNeverRead() throws IOException {
        Trees.folder(local, "sized=1");
        remote.putArchived("b", "alone", 5);
        remote.putArchived("b", "sized", 5);
        Outcome outcome = againstBucket().run();
        assertThat(outcome.statuses()).containsExactly("alone missing", "sized different");
        assertThat(outcome.result().complete()).isTrue();
        assertThat(outcome.result().summary().bytesRead()).isZero();
    }

    @Test
    void aRemoteCopyIsFetchedAgainOnlyIfItDiffersAndItsHashIsShown() throws IOException {
        Trees.write(local.resolve("f"), DATA);
        remote.put("b", "f", changedAt(DATA.length - 1));
        Trees.write(local.resolve("same"), DATA);
        remote.put("b", "same", DATA);
        Outcome outcome = againstBucket().showing(DIFFERENT_ONLY).run();
        assertThat(Outcome.hashes(outcome.rows().getFirst()))
                .containsExactly(Oracle.blake3(DATA), Oracle.blake3(changedAt(DATA.length - 1)));
        // The first reading may skip a span once another thread has found the difference.
        assertThat(remote.bytesServed).hasValueBetween(2L * DATA.length + 1, 3L * DATA.length);
    }

    @Test
    void readingStopsAtADifferenceIfNoHashIsShown() throws IOException {
        Trees.write(local.resolve("a/f"), Arrays.copyOf(DATA, 4096));
        Trees.write(local.resolve("b/f"), Arrays.copyOf(changedAt(0), 4096));
        Outcome outcome = Comparing.of(local.resolve("a"), local.resolve("b"))
                .showing(new RowSelection(EnumSet.allOf(Status.class), 0, false))
                .run();
        assertThat(outcome.statuses()).containsExactly("f different");
        assertThat(outcome.result().summary().bytesRead()).isEqualTo(2L * Comparing.SMALL.segment());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 1024, 2048, 50_000})
    void aFileOfUnknownSizeIsRead(int size) throws IOException {
        byte[] data = Arrays.copyOf(DATA, size);
        Trees.write(local.resolve("longer"), Arrays.copyOf(data, size + 1));
        Trees.write(local.resolve("same"), data);
        remote.putWithoutSize("b", "longer", data);
        remote.putWithoutSize("b", "same", data);
        Outcome outcome = againstBucket().run();
        assertThat(outcome.statuses()).containsExactly("longer different", "same same");
        assertThat(Outcome.hashes(outcome.rows().getFirst())).containsOnlyNulls();
        assertThat(Outcome.hashes(outcome.rows().getLast())).containsOnly(Oracle.blake3(data));
        assertThat(remote.bytesServed).hasValue(2L * size);
    }

    @Test
    void aListingInOrderStopsAtTheLimit() throws IOException {
        Trees.folder(local, "a=");
        Stream.of("a", "b", "c", "d", "e", "f").forEach(key -> remote.put("b", key, new byte[0]));
        assertThat(againstBucket().maxFiles(2).run().statuses()).containsExactly("a same", "b missing");
        assertThat(remote.pagesServed).hasValue(3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aListingOutOfOrderRunsOnAndKeepsTheSmallest(boolean claimsOrder) throws IOException {
        Trees.folder(local, "a=");
        remote.inOrder = claimsOrder;
        Stream.of("f", "e", "d", "g", "h", "b", "c", "a").forEach(key -> remote.put("b", key, new byte[0]));
        assertThat(againstBucket().maxFiles(2).run().statuses()).containsExactly("a same", "b missing");
    }

    /** The check values of the CRC catalogue, and the digests of the same nine digits. */
    @ParameterizedTest
    @CsvSource({
        "MD5, 25f9e794323b453885f5181f1b624d0b",
        "SHA1, f7c3bc1d808e04732adf679965ccc34ca7ae3441",
        "SHA256, 15e2b0d3c33891ebb0f1ef609ec419420c20e320ce94c65fbc8c3312448eb225",
        "CRC32, cbf43926",
        "CRC32C, e3069283",
        "CRC64NVME, ae8b14860a799888"
    })
    void aStoredChecksumThatAgreesSavesTheDownload(Algorithm algorithm, String hex) throws IOException {
        Trees.write(local.resolve("f"), DIGITS);
        remote.put("b", "f", DIGITS, new Checksum(algorithm, hex));
        Outcome outcome =
                againstBucket().with(CompareRequest.Option.USE_CHECKSUMS).run();
        assertThat(outcome.statuses()).containsExactly("f same");
        assertThat(Outcome.hashes(outcome.rows().getFirst())).containsOnlyNulls();
        assertThat(outcome.result().summary().byChecksum()).isEqualTo(1);
        assertThat(remote.bytesServed)
                .as("the one byte that proves read access")
                .hasValue(1);
    }

    @Test
    void aStoredChecksumThatDisagreesOrIsAbsentProvesNothing() throws IOException {
        Trees.folder(local, "absent=123456789", "changed=123456780", "wrong=123456789");
        remote.put("b", "absent", DIGITS);
        remote.put("b", "changed", DIGITS, new Checksum(Algorithm.CRC32, "cbf43926"));
        remote.put("b", "wrong", DIGITS, new Checksum(Algorithm.CRC32, "00000000"));
        Outcome outcome =
                againstBucket().with(CompareRequest.Option.USE_CHECKSUMS).run();
        assertThat(outcome.statuses()).containsExactly("absent same", "changed different", "wrong same");
        assertThat(outcome.result().summary().byChecksum()).isZero();
    }

    @Test
    void aCancelledRunStopsReading() throws IOException {
        Trees.write(local.resolve("f"), DATA);
        remote.put("b", "f", DATA);
        var run = new Run();
        assertThatThrownBy(
                        () -> againstBucket().in(run).afterListing(run::cancel).run())
                .isInstanceOf(CancelledException.class);
        assertThat(remote.bytesServed).hasValue(0);
    }
}
