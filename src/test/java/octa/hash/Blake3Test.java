package octa.hash;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import octa.PublicData;
import org.junit.jupiter.api.Test;

class Blake3Test {
    private final Blake3 hasher = new Blake3();

    @Test
    void passesTheOfficialVectors() throws IOException {
        List<String> lines = Files.readAllLines(PublicData.resolve("blake3-vectors.tsv"));
        assertThat(lines).hasSizeGreaterThan(20);
        for (String line : lines.subList(1, lines.size())) {
            String[] fields = line.split("\t", -1);
            byte[] data = new byte[Integer.parseInt(fields[0])];
            for (int i = 0; i < data.length; i++) {
                data[i] = (byte) (i % 251);
            }
            assertThat(hash(data, Blake3.SEGMENT, Blake3.SEGMENT))
                    .as("length %s", fields[0])
                    .isEqualTo(fields[1]);
        }
    }

    @Property(seed = "1", tries = 150)
    void agreesWithALibraryAtAnyLengthAndSplit(
            @ForAll @IntRange(max = 1100) int chunks,
            @ForAll @IntRange(min = -70, max = 70) int offBy,
            @ForAll @IntRange(max = 8) int halvings,
            @ForAll @IntRange(max = 3) int doublings) {
        byte[] data = Oracle.randomBytes(Math.max(0, chunks * 1024 + offBy), chunks);
        int segment = Blake3.SEGMENT >> halvings;
        assertThat(hash(data, segment, segment << doublings)).isEqualTo(Oracle.blake3(data));
    }

    /** The optimising compiler takes over only after some megabytes, and it is its code that runs on real files. */
    @Test
    void staysRightOnceTheLoopsAreCompiled() {
        byte[] data = Oracle.randomBytes(4 * Blake3.SEGMENT + 5000, 7);
        String expected = Oracle.blake3(data);
        for (int i = 0; i < 200; i++) {
            assertThat(hash(data, Blake3.SEGMENT, 2 * Blake3.SEGMENT)).isEqualTo(expected);
        }
    }

    @Test
    void lanesAgreeWithSingleChunksPastFourTebibytes() {
        byte[] data = Oracle.randomBytes(Blake3.SEGMENT, 3);
        long position = (5L << 42) + (1L << 41);
        assertThat(hasher.segment(data, data.length, position).rootHash())
                .isEqualTo(span(data, 0, data.length, 1024, position).rootHash())
                .isNotEqualTo(hasher.segment(data, data.length, 1L << 41).rootHash());
    }

    private String hash(byte[] data, int segment, int span) {
        Subtrees spans = null;
        for (int at = 0; at == 0 || at < data.length; at += span) {
            spans = Subtrees.append(spans, span(data, at, Math.min(data.length, at + span), segment, 0));
        }
        return spans.join().rootHash();
    }

    private Subtree span(byte[] data, int from, int to, int segment, long base) {
        Subtrees segments = null;
        for (int at = from; at == from || at < to; at += segment) {
            byte[] part = Arrays.copyOfRange(data, at, Math.min(to, at + segment));
            segments = Subtrees.append(segments, hasher.segment(part, part.length, base + at));
        }
        return segments.join();
    }
}
