package octa.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import octa.compare.model.Status;
import octa.data.model.TableVerdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The faults that only a service on HTTP can have. */
public abstract class HttpFaultContract extends FaultContract {
    @ParameterizedTest
    @ValueSource(ints = {429, 503})
    void aBusyServerIsAskedAgain(int status) throws IOException {
        putOnBothSides("victim", 10);
        proxy.answer("victim", 2, status, "");
        assertThat(compare(false)).containsExactly(Status.SAME);
        assertThat(proxy.faults()).isEqualTo(2);
    }

    @Test
    void aServerThatThrottlesForLongerThanTheRetriesIsWaitedFor() throws IOException {
        putOnBothSides("victim", 10);
        patience = "1h";
        proxy.answer("victim", 4, 503, "");
        assertThat(compare(false)).containsExactly(Status.SAME);
    }

    @Test
    void oneFileThatAlwaysFailsIsAnErrorAfterTheLastRetry() throws IOException {
        putOnBothSides("other", 10);
        putOnBothSides("victim", 10);
        patience = "1h";
        proxy.answer("victim", 1000, 503, "");
        assertThat(compare(false)).containsExactly(Status.SAME, Status.ERROR);
        assertThat(proxy.faults()).isEqualTo(3);
    }

    @Test
    void aServerThatOnlyAnswers5xxEndsTheRun() throws IOException {
        putSmallFiles();
        proxy.answer("small-", 1000, 500, "");
        assertThatThrownBy(() -> compare(false)).hasMessageContaining("20 files in a row");
    }

    @ParameterizedTest
    @CsvSource({"delta-column-added, 00000000000000000001.json", "iceberg-overwritten, 00002-"})
    void aLogThatIsRefusedIsAskedForAgainAndNeverPassesForAnOlderOne(String table, String newest) throws IOException {
        putTable(table);
        proxy.answer(newest, 2, 503, "");
        assertThat(compareData(false).sameData()).isTrue();
        proxy.answer(newest, 1000, 403, "");
        TableVerdict result = compareData(false);
        assertThat(result.complete()).isFalse();
        assertThat(result.rows().count()).isZero();
    }

    @Test
    void aWellFormedAnswerThatIsTooShortIsNotTheFile() throws IOException {
        putOnBothSides("victim", 10);
        proxy.answer("victim", 1000, 200, "12345");
        assertThat(compare(false)).containsExactly(Status.ERROR);
    }
}
