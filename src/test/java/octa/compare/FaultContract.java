package octa.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import octa.backend.BackendContract;
import octa.compare.model.CompareRequest;
import octa.compare.model.Row;
import octa.compare.model.RowSelection;
import octa.compare.model.RowSink;
import octa.compare.model.Status;
import octa.config.Environment;
import octa.config.Settings;
import octa.config.TestSettings;
import octa.data.Comparisons;
import octa.data.model.SkippedPart;
import octa.data.model.TableVerdict;
import octa.error.OctaException;
import octa.run.Run;
import octa.run.Ticker;
import octa.storage.Storage;
import octa.storage.TestStorage;
import octa.storage.filter.Filter;
import octa.storage.listing.ListOptions;
import octa.storage.model.StorageException;
import octa.storage.spi.Backend;
import octa.table.TableSourceContract;
import octa.testing.Access;
import octa.testing.FaultProxy;
import octa.testing.FaultProxy.Fault;
import octa.testing.LargeTable;
import octa.testing.TestServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A comparison of a local folder with a remote copy, while the network between them fails. */
@Timeout(60)
public abstract class FaultContract {
    protected static final int SIZE = 3_000_000;

    private static final int RETRIES = 2;

    protected final String folder = "t-" + UUID.randomUUID();
    protected FaultProxy proxy;

    private final Run run = new Run();

    @TempDir
    private Path local;

    /** Short, so that a test of a server that stays down does not wait two minutes. */
    protected String patience = "1s";

    private Runnable afterListing = () -> {};

    protected abstract TestServer server();

    protected abstract Backend backend(Settings settings, Environment environment);

    @BeforeEach
    protected final void startProxy() throws IOException {
        proxy = new FaultProxy(server().address());
    }

    @AfterEach
    protected final void stopProxy() throws IOException {
        // There is none if the server is absent.
        if (proxy != null) {
            proxy.close();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aBodyThatBreaksOffIsResumed(Fault fault) throws IOException {
        putOnBothSides("victim", SIZE);
        proxy.breakOnce(fault, () -> {});
        assertThat(compare(fault == Fault.STALL)).containsExactly(Status.SAME);
        assertThat(proxy.faults()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 24})
    void aLinkThatIsCutAfterEachMegabyteStillCarriesEverything(int files) throws IOException {
        for (int i = 0; i < files; i++) {
            putOnBothSides("file-" + i, files == 1 ? SIZE : 200_000);
        }
        proxy.cutEachConnectionAfter(1_000_000);
        assertThat(compare(false)).hasSize(files).containsOnly(Status.SAME);
    }

    @Test
    void aConnectionThatDripsIsGivenUp() throws IOException {
        putOnBothSides("victim", FaultProxy.MID_BODY * 3 / 2);
        // Unless the connection is given up and the read resumed, the rest takes hours.
        proxy.dripAfter(FaultProxy.MID_BODY);
        assertThat(compare(true)).containsExactly(Status.SAME);
    }

    @Test
    void theHalvesOfTwoVersionsAreNeverJoined() throws IOException {
        // Joined anywhere after the first byte, the two versions would make up the local file.
        byte[] good = BackendContract.bytes(SIZE);
        byte[] first = good.clone();
        byte[] second = good.clone();
        first[SIZE - 1]++;
        second[0]++;
        Files.write(local.resolve("victim"), good);
        server().put(folder + "/victim", first);
        proxy.breakOnce(Fault.RESET, () -> replaceLater("victim", second));
        assertThat(compare(false)).containsExactly(Status.ERROR);
    }

    @Test
    void aFileThatCannotBeFinishedIsAnError() throws IOException {
        putOnBothSides("victim", SIZE);
        proxy.breakOnce(Fault.RESET, () -> proxy.goDown(Fault.RESET));
        assertThat(compare(false)).containsExactly(Status.ERROR);
    }

    @Test
    void anOutageThatOutlastsTheRetriesIsWaitedOut() throws IOException {
        putSmallFiles();
        patience = "1h";
        afterListing = () -> proxy.goDown(Fault.RESET);
        try (var _ = new Ticker(
                Duration.ZERO,
                Duration.ofMillis(20),
                () -> run.progress().outage().ifPresent(_ -> proxy.comeBack()))) {
            assertThat(compare(false)).hasSize(25).containsOnly(Status.SAME);
        }
    }

    @Test
    void aServerThatGoesAwayEndsTheRun() throws IOException {
        putSmallFiles();
        afterListing = () -> proxy.goDown(Fault.RESET);
        assertThatThrownBy(() -> compare(false)).hasMessageContaining("20 files in a row");
    }

    @ParameterizedTest
    @EnumSource(names = {"RESET", "STALL"})
    void aServerThatIsDownIsNotAnEmptyFolder(Fault fault) throws IOException {
        putOnBothSides("file", 1);
        proxy.goDown(fault);
        assertThatThrownBy(() -> compare(true))
                .isInstanceOf(OctaException.class)
                .hasMessageContaining(folder)
                .hasMessageNotContaining("Exception")
                .cause()
                .extracting("code")
                .isEqualTo(StorageException.Code.UNREACHABLE);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 128})
    void twoCopiesOnOneServerAreReadInLockstep(int jobs) throws IOException {
        int files = jobs == 1 ? 2 : 24;
        byte[] content = BackendContract.bytes(jobs == 1 ? SIZE : 600_000);
        for (int i = 0; i < files; i++) {
            server().put(folder + "/a/" + i, content);
            server().put(folder + "/b/" + i, content);
        }
        Access access = server().access();
        assertThat(compare(access, List.of(access.location(folder + "/a"), access.location(folder + "/b")), jobs))
                .hasSize(files)
                .containsOnly(Status.SAME);
    }

    @ParameterizedTest
    @CsvSource({"CSV, RESET", "CSV, SHORT_BODY", "PARQUET, RESET", "PARQUET, STALL", "ORC, SHORT_BODY"})
    void rowsThatBreakOffAreResumed(LargeTable format, Fault fault) throws IOException {
        putRows(format);
        proxy.breakOnce(fault, () -> {});
        assertThat(compareData(fault == Fault.STALL).sameData()).isTrue();
        assertThat(proxy.faults()).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource
    void rowsThatCannotBeFinishedAreNoShorterTable(LargeTable format) throws IOException {
        putRows(format);
        proxy.breakOnce(Fault.SHORT_BODY, () -> proxy.goDown(Fault.RESET));
        TableVerdict result = compareData(false);
        assertThat(result.skipped()).extracting(SkippedPart::code).containsExactly("unreachable");
        assertThat(result.rows().count()).isZero();
    }

    @Test
    void rowsOfAFileThatIsReplacedWhileItIsReadGiveNoVerdict() throws IOException {
        putRows(LargeTable.CSV);
        byte[] edited = LargeTable.CSV.bytes(true);
        proxy.breakOnce(Fault.RESET, () -> replaceLater("victim.csv", edited));
        assertThat(compareData(false).skipped()).extracting(SkippedPart::code).containsExactly("changed");
    }

    @Test
    void aServerThatIsDownIsNotAnEmptyTable() throws IOException {
        putRows(LargeTable.CSV);
        proxy.goDown(Fault.RESET);
        assertThatThrownBy(() -> compareData(false))
                .isInstanceOf(OctaException.class)
                .hasMessageContaining(folder);
    }

    private void putRows(LargeTable format) throws IOException {
        Files.write(local.resolve("rows.csv"), LargeTable.CSV.bytes(false));
        server().put(folder + "/victim." + format.extension(), format.bytes(false));
    }

    /** A table of the {@link TableSourceContract#CASES} on the server, and its rows here. */
    protected final void putTable(String name) throws IOException {
        Files.copy(TableSourceContract.CASES.resolve(name + "/rows.parquet"), local.resolve("rows.parquet"));
        server().putAll(folder, TableSourceContract.CASES.resolve(name + "/table"));
    }

    protected final TableVerdict compareData(boolean shortTimeout) throws IOException {
        Access access = access(shortTimeout);
        return Comparisons.on(storage(access), local, access.location(folder))
                .run()
                .whole();
    }

    protected final void putOnBothSides(String name, int size) throws IOException {
        byte[] content = BackendContract.bytes(size);
        Files.write(local.resolve(name), content);
        server().put(folder + "/" + name, content);
    }

    protected final void putSmallFiles() throws IOException {
        for (int i = 0; i < 25; i++) {
            putOnBothSides("small-" + i, 10);
        }
    }

    protected final List<Status> compare(boolean shortTimeout) throws IOException {
        Access access = access(shortTimeout);
        return compare(access, List.of(local.toString(), access.location(folder)), 0);
    }

    /** Only a test that waits for a timeout has a short one, so that a busy machine fails no other. */
    private Access access(boolean shortTimeout) {
        return server().access(proxy.address())
                .with("OCTA_NETWORK_PATIENCE", patience)
                .with("OCTA_NETWORK_TIMEOUT", shortTimeout ? "2s" : "20s")
                .with("OCTA_NETWORK_RETRIES", Integer.toString(shortTimeout ? 1 : RETRIES));
    }

    private Storage storage(Access access) throws IOException {
        Environment environment = access.environment();
        return TestStorage.of(environment, backend(TestSettings.load(environment), environment));
    }

    private List<Status> compare(Access access, List<String> folders, int jobs) throws IOException {
        Storage storage = storage(access);
        List<Status> statuses = new ArrayList<>();
        var request = new CompareRequest(folders, Filter.NONE, Set.of(), ListOptions.UNLIMITED, RowSelection.ALL, jobs);
        new FolderComparer(storage, List.of()).compare(request, TestStorage.ANYWHERE, run, new RowSink() {
            @Override
            public void start(List<String> labels) {
                afterListing.run();
            }

            @Override
            public void row(Row row) {
                statuses.add(row.status());
            }
        });
        return statuses;
    }

    /** Where a time is all that tells two versions apart, it may count in seconds. */
    private void replaceLater(String name, byte[] content) {
        try {
            Thread.sleep(1100);
            server().put(folder + "/" + name, content);
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
