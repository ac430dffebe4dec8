package octa.compare;

import static octa.Trees.folder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import octa.compare.Comparing.Outcome;
import octa.compare.model.CompareRequest.Option;
import octa.compare.model.Comparison;
import octa.compare.model.Row;
import octa.compare.model.RowSink;
import octa.run.CancelledException;
import octa.run.Run;
import octa.storage.listing.LinkMode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What narrows a comparison, and what its result says about that. */
class ScopeTest {
    @TempDir
    Path root;

    private Path a;
    private Path b;

    @BeforeEach
    void twoEqualFolders() throws IOException {
        a = folder(root.resolve("a"), "keep=1");
        b = folder(root.resolve("b"), "keep=1");
    }

    private static void link(Path link, Object target) throws IOException {
        Files.createSymbolicLink(link, Path.of(target.toString()));
    }

    @Test
    void theScopeCountsEachPathThatWasLeftOutOnce() throws IOException {
        folder(a, "pages/1=1", "pages/2=1", "x.tmp=1", "deep/x=1");
        folder(b, "pages/1=2", "y.tmp=1", "deep/x=1");
        Comparison result = Comparing.of(a, b)
                .filtered(List.of(), List.of("pages/", "*.tmp"))
                .run()
                .result();
        assertThat(result.identical()).isTrue();
        assertThat(result.scope().common().exclude()).containsExactly("pages/", "*.tmp");
        assertThat(result.scope().common().leftOut()).isEqualTo(3);
        Comparison top = Comparing.of(a, b).with(Option.NO_RECURSIVE).run().result();
        assertThat(top.scope().recursive()).isFalse();
        assertThat(top.scope().common().leftOut()).isEqualTo(2);
    }

    @Test
    void anIncludeThatMatchesInNoFolderGivesAWarning() throws IOException {
        folder(b, "x.csv=1");
        assertThat(Comparing.of(a, b)
                        .filtered(List.of("keep", "*.csv", "*.cvs"), List.of())
                        .run()
                        .warnings())
                .singleElement()
                .satisfies(warning ->
                        assertThat(warning.code() + warning.message()).contains("include-unmatched", "*.cvs"));
    }

    @Test
    void missingHasADirectionAndNamesTheFolderThatIsWhollyAbsent() throws IOException {
        folder(a, "d/gone/1=1", "d/gone/sub/2=1", "d/gone.txt=1", "d/here=1", "top=1");
        folder(b, "d/here=1", "new/1=1");
        Outcome outcome = Comparing.of(a, b).run();
        assertThat(outcome.result().folders())
                .extracting(Comparison.Compared::missingCount)
                .containsExactly(1L, 4L);
        assertThat(outcome.rows())
                .filteredOn(row -> row.missingFolder() != null)
                .map(row -> row.path() + " " + row.missingFolder())
                .containsExactly("d/gone/1 d/gone", "d/gone/sub/2 d/gone", "new/1 new");
    }

    @Test
    void comparedLinksAreTheSameIfTheirTargetsAreSpelledAlike() throws IOException {
        for (Path side : List.of(a, b)) {
            link(side.resolve("absolute"), a.resolve("keep"));
            link(side.resolve("dangling"), "nothing");
        }
        assertThat(Comparing.of(a, b).links(LinkMode.COMPARE).run().result().identical())
                .isTrue();
        link(a.resolve("spelled"), "keep");
        link(b.resolve("spelled"), "./keep");
        link(a.resolve("empty"), "keep");
        link(a.resolve("one"), "keep");
        folder(b, "empty=");
        assertThat(Comparing.of(a, b).links(LinkMode.COMPARE).run().statuses())
                .containsExactly(
                        "absolute same",
                        "dangling same",
                        "empty different",
                        "keep same",
                        "one missing",
                        "spelled different");
        assertThat(Comparing.of(a, b).links(LinkMode.SKIP).run().statuses())
                .containsExactly("empty missing", "keep same");
    }

    @Test
    void oneFileReachedFromBothSidesGivesAWarningAndAHardLinkDoesNot() throws IOException {
        Path outside = folder(root.resolve("outside"), "x=1");
        link(a.resolve("data"), outside);
        link(b.resolve("data"), outside);
        Files.createLink(a.resolve("hard"), outside.resolve("x"));
        Files.createLink(b.resolve("hard"), outside.resolve("x"));
        Outcome outcome = Comparing.of(a, b).run();
        assertThat(outcome.warningCodes()).containsExactly("same-file");
        assertThat(outcome.result().summary().sameFile()).isEqualTo(1);
        assertThat(outcome.rows()).map(Row::viaLink).containsExactly(true, false, false);
    }

    @Test
    void aListOfFilesIsLiteralAndAPathInNoFolderIsAnError() throws IOException {
        folder(a, "pages/[id].js=1", "pages/i.js=1", "one=1", "cafe\u0301=1");
        folder(b, "pages/[id].js=1", "pages/i.js=2", "caf\u00e9=1");
        String[] paths = {"pages/[id].js", "./one", "nowhere", "pages", "cafe\u0301"};
        Outcome outcome = Comparing.of(a, b).only(paths).run();
        assertThat(outcome.statuses())
                .containsExactly("caf\u00e9 same", "nowhere error", "one missing", "pages error", "pages/[id].js same");
        assertThat(outcome.errors()).containsExactly("a nowhere not-found", "a pages not-found");
        assertThat(outcome.result().scope().files()).isEqualTo(5);
        assertThat(Comparing.of(b, a).only(paths).with(Option.ONE_WAY).run().statuses())
                .contains("nowhere error");
    }

    @Test
    void aCancelledRunSaysHowFarItCame() throws IOException {
        for (int i = 1000; i < 6000; i++) {
            folder(a, i + "=");
        }
        var run = new Run();
        List<Row> rows = new ArrayList<>();
        List<Comparison> partial = new ArrayList<>();
        assertThatThrownBy(() -> Comparing.of(a, b).in(run).into(new RowSink() {
                    @Override
                    public void start(List<String> labels) {}

                    @Override
                    public void row(Row row) {
                        rows.add(row);
                        run.cancel();
                    }

                    @Override
                    public void stopped(Comparison result) {
                        partial.add(result);
                    }
                }))
                .isInstanceOf(CancelledException.class);
        assertThat(partial).singleElement().satisfies(result -> {
            assertThat(result.complete()).isFalse();
            assertThat(result.summary().rows().total()).isEqualTo(rows.size()).isLessThan(5001);
            assertThat(result.extent().stop().interrupted()).isTrue();
            assertThat(result.extent().stop().lastPath())
                    .isEqualTo(rows.getLast().path());
        });
    }
}
