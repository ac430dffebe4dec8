package octa.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import octa.Trees;
import octa.compare.Comparing.Outcome;
import octa.compare.model.CompareRequest.Option;
import octa.compare.model.Comparison;
import octa.hash.Oracle;
import octa.storage.model.Checksum;
import octa.storage.model.Checksum.Algorithm;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoredChecksumsTest {
    private static final byte[] DIGITS = "123456789".getBytes(UTF_8);
    private static final Checksum CRC = new Checksum(Algorithm.CRC32, "cbf43926");

    private final MemoryBuckets remote = new MemoryBuckets();

    @TempDir
    Path local;

    /** An object whose store says more when it is asked than in its listing. */
    private void put(
            String bucket, String key, byte[] data, List<Checksum> listed, List<Checksum> asked, boolean archived) {
        remote.add(bucket, key, data.length, listed, new Content.Bytes() {
            @Override
            public InputStream open(Entry entry, long offset, long length) throws StorageException {
                if (archived) {
                    throw new StorageException(StorageException.Code.ARCHIVED, "archived");
                }
                return new ByteArrayInputStream(data, (int) offset, (int) length);
            }

            @Override
            public List<Checksum> checksums(Entry entry) {
                return asked;
            }

            @Override
            public boolean isArchived(Entry entry) {
                return archived;
            }
        });
    }

    private Outcome compare(Object first, Option option) {
        return Comparing.of(first, "mem://b").on(remote).with(option).run();
    }

    private static Checksum ofParts(Algorithm algorithm, byte[] data, int partSize) throws Exception {
        MessageDigest whole = MessageDigest.getInstance(algorithm.title());
        for (int at = 0; at < data.length; at += partSize) {
            whole.update(MessageDigest.getInstance(algorithm.title())
                    .digest(Arrays.copyOfRange(data, at, Math.min(data.length, at + partSize))));
        }
        return new Checksum(
                algorithm, HexFormat.of().formatHex(whole.digest()), Math.ceilDiv(data.length, partSize), partSize);
    }

    @ParameterizedTest
    @CsvSource({"MD5, 10000, 3000", "MD5, 9000, 3000", "MD5, 500, 500", "SHA256, 10000, 4096"})
    void aMultipartChecksumIsComputedFromTheLocalCopy(Algorithm algorithm, int size, int partSize) throws Exception {
        byte[] data = Oracle.randomBytes(size, 1);
        Checksum stored = ofParts(algorithm, data, partSize);
        var listed = new Checksum(algorithm, stored.hex(), stored.parts(), 0);
        byte[] changed = data.clone();
        changed[size - 1]++;
        Trees.write(local.resolve("changed"), changed);
        Trees.write(local.resolve("same"), data);
        put("b", "changed", data, List.of(listed), List.of(stored), false);
        put("b", "same", data, List.of(listed), List.of(stored), false);
        Outcome outcome = compare(local, Option.USE_CHECKSUMS);
        assertThat(outcome.statuses()).containsExactly("changed different", "same same");
        assertThat(outcome.result().summary().checksums()).isEqualTo(new Comparison.ByChecksum(1, size, 0));
    }

    @Test
    void twoBucketsThatAgreeOnAMultipartTagNeedNoDownload() {
        for (String bucket : List.of("a", "b")) {
            for (int key = 100; key < 200; key++) {
                remote.put(bucket, "k" + key, DIGITS, new Checksum(Algorithm.MD5, "ab".repeat(16), 3, 0));
            }
        }
        Outcome outcome = compare("mem://a", Option.NO_DOWNLOAD);
        assertThat(outcome.result().identical()).isTrue();
        assertThat(outcome.result().summary().checksums()).isEqualTo(new Comparison.ByChecksum(100, 0, 0));
        assertThat(remote.bytesServed).as("one byte from each side").hasValue(2);
    }

    @Test
    void listedTagsThatDisagreeLeadOnToTheFullChecksum() throws IOException {
        put("a", "f", DIGITS, List.of(new Checksum(Algorithm.MD5, "aa".repeat(16))), List.of(CRC), false);
        put("b", "f", DIGITS, List.of(new Checksum(Algorithm.MD5, "bb".repeat(16))), List.of(CRC), false);
        Trees.write(local.resolve("f"), DIGITS);
        assertThat(compare("mem://a", Option.NO_DOWNLOAD).statuses()).containsExactly("f same");
        assertThat(compare(local, Option.NO_DOWNLOAD).statuses()).containsExactly("f same");
    }

    @Test
    void aWeakChecksumThatAgreesDoesNotOverruleAStrongOneThatDoesNot() {
        remote.put("a", "f", DIGITS, CRC, new Checksum(Algorithm.MD5, "aa".repeat(16)));
        remote.put("b", "f", new byte[9], CRC, new Checksum(Algorithm.MD5, "bb".repeat(16)));
        assertThat(compare("mem://a", Option.USE_CHECKSUMS).statuses()).containsExactly("f different");
    }

    @Test
    void withoutDownloadsWhatChecksumsCannotSettleIsAnError() throws IOException {
        Trees.folder(local, "agrees=123456789", "changed=123456780", "longer=1234567890", "none=123456789", "only=1");
        remote.put("b", "agrees", DIGITS, CRC);
        remote.put("b", "changed", DIGITS, CRC);
        remote.put("b", "longer", DIGITS);
        remote.put("b", "none", DIGITS);
        Outcome outcome = compare(local, Option.NO_DOWNLOAD);
        assertThat(outcome.statuses())
                .containsExactly("agrees same", "changed error", "longer different", "none error", "only missing");
        assertThat(outcome.errors()).containsExactly("b changed not-verified", "b none not-verified");
        assertThat(outcome.result().scope().useChecksums()).isTrue();
        assertThat(remote.bytesServed).hasValue(1);
    }

    @Test
    void aSideThatRefusesEveryReadDoesNotMatch() throws IOException {
        for (String key : List.of("1", "2")) {
            Trees.write(local.resolve(key), DIGITS);
            remote.add("b", key, DIGITS.length, List.of(CRC), (_, _, _) -> {
                throw new StorageException(StorageException.Code.PERMISSION_DENIED, "denied");
            });
        }
        assertThat(compare(local, Option.USE_CHECKSUMS).errors())
                .containsExactly("b 1 permission-denied", "b 2 permission-denied");
    }

    @Test
    void archivedObjectsMatchWithAWarning() throws IOException {
        Trees.folder(local, "cold=123456789", "warm=123456789");
        put("b", "cold", DIGITS, List.of(CRC), List.of(CRC), true);
        remote.put("b", "warm", DIGITS, CRC);
        Outcome outcome = compare(local, Option.USE_CHECKSUMS);
        assertThat(outcome.result().identical()).isTrue();
        assertThat(outcome.warningCodes()).containsExactly("archived");
        assertThat(outcome.result().summary().checksums().archived()).isEqualTo(1);
        assertThat(remote.bytesServed).hasValue(1);
    }
}
