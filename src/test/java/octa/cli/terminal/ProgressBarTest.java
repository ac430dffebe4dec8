package octa.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import octa.run.Progress;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
    private final Progress progress = new Progress();
    private final ProgressBar bar = new ProgressBar(progress);

    @Test
    void countsFilesWhileTheTotalIsUnknown() {
        progress.listed(1234);
        assertThat(bar.line(80, 0)).isEqualTo("Listing: 1,234 files");
    }

    @Test
    void showsFilesBytesRateAndTimeLeftWithinItsWidth() {
        progress.expect(4, 4L << 30);
        assertThat(bar.line(80, 0)).endsWith("0%  0/4 files  0 B/4.0 GiB");
        progress.filesDone(1);
        progress.bytesDone(1L << 30);
        assertThat(bar.line(80, 2_000_000_000L))
                .isEqualTo("█████░░░░░░░░░░░░░░░ 25%  1/4 files  1.0 GiB/4.0 GiB  512.0 MiB/s  6.0 s left");
        assertThat(bar.line(20, 2_000_000_000L)).hasSize(20);
    }
}
