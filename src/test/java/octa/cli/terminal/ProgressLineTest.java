package octa.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
    private final ProgressLine line = new ProgressLine(new PrintStream(screen, true, UTF_8));

    @Test
    void theBarIsErasedBeforeARowAndWaitsForItsEnd() throws IOException {
        OutputStream out = line.makeWayFor(screen, false);
        line.show("10%");
        out.write("ro".getBytes(UTF_8));
        line.show("20%");
        out.write("w\n".getBytes(UTF_8));
        line.show("30%");
        assertThat(screen.toString(UTF_8).replace("\r\033[K", "|")).isEqualTo("|10%|row\n|30%");
    }

    @Test
    void theBarStaysAwayWhileAPipeMayStillPrintARow() throws IOException {
        line.show("10%");
        line.makeWayFor(OutputStream.nullOutputStream(), true).write("row\n".getBytes(UTF_8));
        line.show("20%");
        assertThat(screen.toString(UTF_8).replace("\r\033[K", "|")).isEqualTo("|10%|");
    }
}
