package octa.compression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.BlockSize;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.Parameters;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Lz4FramesTest {
    @ParameterizedTest
    @CsvSource({"0, true", "300, false", "140000, true", "140000, false"})
    void framesOfAnotherWriterGiveTheirBytes(int length, boolean linked) throws IOException {
        byte[] plain = repetitive(length);
        byte[] frame = frame(plain, linked);
        var into = new byte[2 * length];

        assertThat(Lz4Frames.decompress(ByteBuffer.wrap(Bytes.concat(frame, frame)), into))
                .isEqualTo(into.length);
        assertThat(into).isEqualTo(Bytes.concat(plain, plain));
    }

    @Test
    void aFrameThatIsChangedCutOrTooLongIsRefused() throws IOException {
        byte[] plain = "one two three, one two three and four".getBytes(UTF_8);
        byte[] frame = frame(plain, true);
        for (int at = 1; at < frame.length; at++) {
            byte[] changed = frame.clone();
            changed[at] ^= 0x10;
            assertRefused(changed, plain.length);
            assertRefused(Arrays.copyOf(frame, at), plain.length);
        }
        assertRefused(frame, plain.length - 1);
    }

    private static void assertRefused(byte[] frame, int room) {
        assertThatThrownBy(() -> Lz4Frames.decompress(ByteBuffer.wrap(frame), new byte[room]))
                .isInstanceOf(RuntimeException.class);
    }

    /** Noise, with stretches that repeat earlier ones or themselves. */
    private static byte[] repetitive(int length) {
        var random = new Random(length);
        var bytes = new byte[length];
        random.nextBytes(bytes);
        for (int at = 20; at < length; at += random.nextInt(400)) {
            int back = 1 + random.nextInt(Math.min(at, random.nextBoolean() ? 5 : 60_000));
            for (int end = Math.min(length, at + random.nextInt(600)); at < end; at++) {
                bytes[at] = bytes[at - back];
            }
        }
        return bytes;
    }

    private static byte[] frame(byte[] plain, boolean linked) throws IOException {
        var frame = new ByteArrayOutputStream();
        try (var out =
                new FramedLZ4CompressorOutputStream(frame, new Parameters(BlockSize.K64, true, !linked, linked))) {
            out.write(plain);
        }
        return frame.toByteArray();
    }
}
