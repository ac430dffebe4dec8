package octa.compare;

import static octa.Trees.folder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Set;
import octa.Trees;
import octa.compare.Comparing.Outcome;
import octa.compare.model.CompareRequest;
import octa.compare.model.Comparison;
import octa.compare.model.RowSelection;
import octa.compare.model.Status;
import octa.hash.Oracle;
import octa.run.Run;
import octa.run.Warning;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The odd things that real folders hold. What needs a user without permission is in {@code PermissionsIT}. */
class SituationsTest {
    private static final String NFC = "caf\u00e9";
    private static final String NFD = "cafe\u0301";

    @TempDir
    Path root;

    private Path a;
    private Path b;

    @BeforeEach
    void twoEqualFolders() throws IOException {
        a = folder(root.resolve("a"), "keep=1");
        b = folder(root.resolve("b"), "keep=1");
    }

    private Outcome compare() {
        return Comparing.of(a, b).run();
    }

    private static void link(Path link, Object target) throws IOException {
        Files.createSymbolicLink(link, Path.of(target.toString()));
    }

    @Test
    void aRootThatIsMissingOrNotAFolderFailsTheCall() {
        assertThatThrownBy(() -> Comparing.of(a, root.resolve("gone")).run())
                .hasMessage(root.resolve("gone") + ": no such file or folder");
        assertThatThrownBy(() -> Comparing.of(a, b.resolve("keep")).run())
                .hasMessage(b.resolve("keep") + ": not a folder");
    }

    @Test
    void aFolderCannotVouchForItselfUnderAnySpelling() throws IOException {
        link(root.resolve("alias"), "a");
        for (String spelling : List.of(a.toString(), a + "/", a + "/.", b + "/../a", "file://" + a, root + "/alias")) {
            assertThatThrownBy(() -> Comparing.of(b, a, spelling).run()).hasMessageContaining("the same place");
        }
    }

    @Test
    void aRequestThatMakesNoSenseFails() {
        assertThatThrownBy(() -> Comparing.of(a).run()).hasMessageContaining("two or more folders");
        assertThatThrownBy(() -> new RowSelection(Set.of(), -1, true)).hasMessageContaining("limit is -1");
        assertThatThrownBy(() -> Status.parse(List.of("same", "equal"))).hasMessageContaining("unknown status 'equal'");
        assertThatThrownBy(() -> Comparing.of(a, "ftp://host/x").run()).hasMessageContaining("unknown scheme ftp://");
    }

    @Test
    void twoEmptyFoldersAreNotAMatch() throws IOException {
        Outcome outcome = Comparing.of(folder(root.resolve("x")), folder(root.resolve("y")))
                .run();
        assertThat(outcome.result().complete()).isFalse();
        assertThat(outcome.result().anyDifference()).isFalse();
        assertThat(outcome.warningCodes()).containsExactly("no-files");
        assertThat(Comparing.of(root.resolve("x"), a)
                        .with(CompareRequest.Option.ONE_WAY)
                        .run()
                        .result()
                        .complete())
                .isFalse();
    }

    @Test
    void aFileThatChangesAfterTheListingIsAnError() throws IOException {
        String[] files = {"gone=1", "grown=1", "shrunk=12", "touched=1", "filled="};
        folder(a, files);
        folder(b, files);
        Outcome outcome = Comparing.of(a, b)
                .afterListing(() -> {
                    Files.delete(b.resolve("gone"));
                    folder(b, "grown=12", "shrunk=1", "filled=1");
                    Files.setLastModifiedTime(b.resolve("touched"), FileTime.fromMillis(0));
                })
                .run();
        assertThat(outcome.statuses())
                .containsExactly(
                        "filled error", "gone error", "grown error", "keep same", "shrunk error", "touched error");
        assertThat(outcome.errors())
                .containsExactly(
                        "b filled changed",
                        "b gone not-found",
                        "b grown changed",
                        "b shrunk changed",
                        "b touched changed");
        assertThat(Outcome.hashes(outcome.rows().get(1))).containsExactly(Oracle.blake3("1"), null);
        assertThat(outcome.result().complete()).isFalse();
    }

    @Test
    void copiesKnownToDifferStayDifferentBesideOneThatCannotBeRead() throws IOException {
        Path c = folder(root.resolve("c"), "bytes=2", "size=22");
        folder(a, "bytes=1", "size=1");
        folder(b, "bytes=1", "size=1");
        Outcome outcome = Comparing.of(a, b, c)
                .afterListing(() -> {
                    Files.delete(a.resolve("bytes"));
                    Files.delete(a.resolve("size"));
                })
                .run();
        assertThat(outcome.statuses()).containsExactly("bytes different", "keep missing", "size different");
        assertThat(outcome.errors()).hasSize(2);
    }

    @Test
    void rowsEndWhereTheFirstTruncatedFolderDoes() throws IOException {
        folder(a, "a=1", "d/1=1", "d/2=1", "d.txt=1");
        folder(b, "a=1", "b=1", "c=1", "d/1=1", "d/2=1", "d.txt=1");
        var run = new Run();
        Outcome outcome = Comparing.of(a, b)
                .maxFiles(3)
                .in(run)
                .afterListing(() -> assertThat(run.warnings())
                        .extracting(Warning::code)
                        .containsExactly("file-limit", "file-limit"))
                .run();
        assertThat(outcome.statuses()).containsExactly("a same", "b missing", "c missing");
        assertThat(outcome.result().truncatedFolders()).containsExactly("a", "b");
        assertThat(outcome.result().complete()).isFalse();
    }

    @Test
    void exactlyTheLimitIsNotTruncatedAndFilteredFilesDoNotCount() throws IOException {
        folder(a, "1.tmp=1", "2.tmp=1");
        assertThat(Comparing.of(a, b)
                        .maxFiles(1)
                        .filtered(List.of(), List.of("*.tmp"))
                        .run()
                        .result()
                        .identical())
                .isTrue();
    }

    @Test
    void aSpellingPastTheLimitIsNotCalledMissing() throws IOException {
        folder(a, NFD + "=1");
        folder(b, "cafa=1", "cafz=1", NFC + "=1");
        assertThat(Comparing.of(a, b).maxFiles(2).run().statuses()).containsExactly("cafa missing", "cafz missing");
    }

    @Test
    void filtersThatLeaveNothingFail() {
        assertThatThrownBy(() ->
                        Comparing.of(a, b).filtered(List.of("*.csv"), List.of()).run())
                .hasMessageContaining("filters leave no file");
    }

    @Test
    void linksAreFollowed() throws IOException {
        Path outside = folder(root.resolve("outside"), "x=1");
        link(a.resolve("dir"), outside);
        link(a.resolve("file"), "keep");
        folder(b, "dir/x=1", "file=2");
        assertThat(compare().statuses()).containsExactly("dir/x same", "file different", "keep same");
    }

    @Test
    void aCycleIsLeftOutWithAWarning() throws IOException {
        folder(a.resolve("sub"));
        link(a.resolve("sub/up"), "..");
        link(a.resolve("self"), "self");
        Outcome outcome = compare();
        assertThat(outcome.result().identical()).isTrue();
        assertThat(outcome.warningCodes()).containsExactly("link-cycle", "link-cycle");
    }

    @Test
    void foldersWhoseNamesOnlyPrintAlikeAreNoCycle() throws IOException {
        Path one = Files.createDirectory(Trees.rawName(a, "d%FE"));
        Path other = folder(Trees.rawName(a, "d%FF"), "x=1");
        Files.createSymbolicLink(one.resolve("next"), other);
        assertThat(compare().statuses()).containsExactly("d\\xFE/next/x missing", "d\\xFF/x missing", "keep same");
    }

    @Test
    void aDanglingLinkMakesErrorsAndNotMissingFiles() throws IOException {
        link(a.resolve("volume"), "/not/mounted");
        link(a.resolve("file"), "nothing");
        folder(b, "volume/deep/x=1", "volume2=1", "file=1");
        Outcome outcome = compare();
        assertThat(outcome.statuses())
                .containsExactly("file error", "keep same", "volume/deep/x error", "volume2 missing");
        assertThat(outcome.errors()).containsExactly("a file dangling-link", "a volume dangling-link");
    }

    @Test
    void aDanglingLinkThatEveryFolderHasAlikeIsOnlyAWarning() throws IOException {
        link(a.resolve("lock"), "nothing");
        link(b.resolve("lock"), "nothing");
        assertThat(compare().result().identical()).isTrue();
        assertThat(compare().warningCodes()).containsExactly("dangling-link");
        link(a.resolve("other"), "one");
        link(b.resolve("other"), "two");
        assertThat(compare().errors()).containsExactly("a other dangling-link", "b other dangling-link");
    }

    @Test
    void aLinkIntoAnotherRootIsAnError() throws IOException {
        folder(b, "dir/x=1", "file=1");
        link(a.resolve("dir"), "../b/dir");
        link(a.resolve("file"), b.resolve("file"));
        Outcome outcome = compare();
        assertThat(outcome.statuses()).containsExactly("dir/x error", "file error", "keep same");
        assertThat(outcome.errors()).containsExactly("a dir link-into-other-root", "a file link-into-other-root");
    }

    @Test
    void aLinkAboveAnotherRootDoesNotLeadIntoIt() throws IOException {
        link(a.resolve("up"), "..");
        assertThat(compare().errors()).containsExactly("a up/b link-into-other-root");
    }

    @Test
    void anExcludedLinkIsNoError() throws IOException {
        link(a.resolve("broken"), "nothing");
        assertThat(Comparing.of(a, b)
                        .filtered(List.of(), List.of("broken"))
                        .run()
                        .result()
                        .identical())
                .isTrue();
    }

    @Test
    void aSandboxIsNotLeftByALinkWhetherOrNotItsTargetExists() throws IOException {
        link(a.resolve("there"), folder(root.resolve("secret"), "key=1"));
        link(a.resolve("not-there"), root.resolve("nothing"));
        folder(b, "there/key=1");
        Outcome outcome = Comparing.of(a, b).within(a, b).run();
        assertThat(outcome.statuses()).containsExactly("keep same", "there/key error");
        assertThat(outcome.errors()).containsExactly("a not-there outside-sandbox", "a there outside-sandbox");
    }

    @Test
    void aSandboxRefusesEveryWayOutAlike() throws IOException {
        folder(root.resolve("a-private"), "key=1");
        link(a.resolve("out"), "../a-private");
        link(a.resolve("void"), "../nothing");
        for (String way : List.of(
                a + "-private", a + "-nothing", a + "/../a-private", a + "/out", a + "/void", a + "/out/..", "/")) {
            assertThatThrownBy(() -> Comparing.of(b, way).within(a, b).run())
                    .hasMessageContaining("outside the sandbox");
        }
    }

    @Test
    void aPipeIsNeverOpened() throws Exception {
        assertThat(new ProcessBuilder("mkfifo", a + "/pipe", b + "/pipe")
                        .start()
                        .waitFor())
                .isZero();
        link(a.resolve("zero"), "/dev/zero");
        assertThat(compare().statuses()).containsExactly("keep same");
        assertThat(compare().warningCodes()).containsExactly("special-file", "special-file", "special-file");
    }

    @Test
    void aFileThatOnlyClaimsToBeEmptyIsNotTheSameAsAnEmptyOne() throws IOException {
        assumeTrue(Files.exists(Path.of("/proc/version")));
        link(a.resolve("made"), "/proc/version");
        folder(b, "made=");
        assertThat(compare().statuses()).contains("made error");
    }

    @Test
    void anEmptyFolderHasNoRowAndAHiddenFileHasOne() throws IOException {
        folder(a.resolve("empty"));
        folder(b, ".hidden=1");
        assertThat(compare().statuses()).containsExactly(".hidden missing", "keep same");
    }

    @Test
    void aFileAndAFolderOfOneNameAreBothMissing() throws IOException {
        folder(a, "x=1");
        folder(b, "x/y=1");
        assertThat(compare().statuses()).containsExactly("keep same", "x missing", "x/y missing");
    }

    @Test
    void unicodeSpellingsAreMatchedUnderTheNfcName() throws IOException {
        folder(a, NFD + "/x=1", "caff=1");
        folder(b, NFC + "/x=1", "caff=1");
        assertThat(compare().statuses()).containsExactly("caff same", NFC + "/x same", "keep same");
        assertThat(compare().warningCodes()).containsExactly("names-differ-in-normalization");
    }

    @Test
    void unicodeSpellingsStayApartIfOneFolderHoldsBoth() throws IOException {
        folder(a, NFD + "=1", NFC + "=2");
        folder(b, NFD + "=1");
        assertThat(compare().statuses()).containsExactly(NFD + " same", NFC + " missing", "keep same");
    }

    @Test
    void namesThatDifferInCaseAreDifferentFiles() throws IOException {
        folder(a, "Readme=1");
        folder(b, "README=1");
        assertThat(compare().statuses()).containsExactly("README missing", "Readme missing", "keep same");
        assertThat(compare().warnings()).singleElement().satisfies(warning -> {
            assertThat(warning.code()).isEqualTo("names-differ-in-case");
            assertThat(warning.message()).contains("README", "Readme");
        });
    }

    @Test
    void namesThatAreNotUtf8AreComparedByTheirBytes() throws IOException {
        Files.writeString(Trees.rawName(a, "bad%FE"), "1");
        Files.writeString(Trees.rawName(b, "bad%FF"), "1");
        Files.writeString(Trees.rawName(a, "both%C3"), "1");
        Files.writeString(Trees.rawName(b, "both%C3"), "2");
        folder(b, "bad\\xFE=1", "bad\uFFFD=1");
        assertThat(compare().statuses())
                .containsExactly(
                        "bad\\xFE missing",
                        "bad\uFFFD missing",
                        "bad\\xFE missing",
                        "bad\\xFF missing",
                        "both\\xC3 different",
                        "keep same");
    }

    @Test
    void subfoldersAreRankedByTheirRowsThatAreNotSame() throws IOException {
        folder(a, "fine/x=1", "bad/x=1", "worse/x=1", "worse/deep/y=1", "top=1");
        folder(b, "fine/x=1", "bad/x=2");
        assertThat(compare().result().byFolder())
                .containsExactly(
                        new Comparison.Subfolder("worse", new Comparison.Counts(0, 0, 2, 0)),
                        new Comparison.Subfolder(".", new Comparison.Counts(1, 0, 1, 0)),
                        new Comparison.Subfolder("bad", new Comparison.Counts(0, 1, 0, 0)));
    }

    @Test
    void movesArePairedInPathOrderOnceEachAndNeverEmpty() throws IOException {
        folder(a, "old/1=xx", "old/2=xx", "old/3=xx", "old/empty=", "old/other=ab", "old/long=long");
        folder(b, "new/1=xx", "new/2=xx", "new/empty=", "new/other=cd");
        Outcome outcome =
                Comparing.of(a, b).with(CompareRequest.Option.FIND_MOVES).run();
        assertThat(outcome.result().moves())
                .map(move -> move.from() + ">" + move.to() + " " + move.size())
                .containsExactly("old/1>new/1 2", "old/2>new/2 2");
        assertThat(outcome.statuses()).isEqualTo(compare().statuses());
        assertThat(outcome.result().summary().bytesRead()).isEqualTo(2 + 7 * 2);
        assertThatThrownBy(() -> Comparing.of(a, b, root)
                        .with(CompareRequest.Option.FIND_MOVES)
                        .run())
                .hasMessageContaining("exactly two");
    }
}
