package octa.storage.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.Channels;
import java.util.Arrays;
import java.util.Random;
import octa.format.MemoryFile;
import org.junit.jupiter.api.Test;

class RangeChannelTest {
    private final Random random = new Random(1);
    private final byte[] bytes = new byte[1_000_003];
    private final MemoryFile file = new MemoryFile("a.zip", bytes);

    RangeChannelTest() {
        random.nextBytes(bytes);
    }

    @Test
    void anyRangeGivesItsBytes() throws IOException {
        try (var channel = new RangeChannel(file)) {
            for (int i = 0; i < 200; i++) {
                int from = random.nextInt(bytes.length);
                int to = Math.min(bytes.length, from + random.nextInt(100_000));
                assertThat(Channels.newInputStream(channel.position(from)).readNBytes(to - from))
                        .isEqualTo(Arrays.copyOfRange(bytes, from, to));
            }
        }
        assertThat(file.openStreams()).isZero();
    }

    @Test
    void readingForwardsCostsOneRequestAndOneForTheEnd() throws IOException {
        try (var in = Channels.newInputStream(new RangeChannel(file))) {
            assertThat(in.readAllBytes()).isEqualTo(bytes);
        }
        assertThat(file.requests()).isEqualTo(2);
        assertThat(file.bytesRead()).isEqualTo(bytes.length);
    }
}
