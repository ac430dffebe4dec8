package octa.storage.listing;

import static octa.Trees.folder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import octa.Trees;
import octa.run.Run;
import octa.storage.TestStorage;
import octa.storage.filter.Filter;
import octa.storage.filter.PathList;
import octa.storage.filter.PathRange;
import octa.storage.model.AccessPolicy;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class TreeWalkTest {
    private static final ListOptions ALL = ListOptions.of(Filter.NONE, ListOptions.UNLIMITED);

    @TempDir
    Path root;

    private final Run run = new Run();

    private Listing list(Path folder, ListOptions options) {
        return TestStorage.local()
                .open(folder.toString(), TestStorage.ANYWHERE, run)
                .list(options);
    }

    private static void link(Path link, Object target) throws IOException {
        Files.createSymbolicLink(link, Path.of(target.toString()));
    }

    private Path treeWithLinks() throws IOException {
        Path tree = folder(root.resolve("tree"), "plain=1");
        folder(root.resolve("outside"), "x=1");
        link(tree.resolve("dir"), "../outside");
        link(tree.resolve("dangling"), "/not/there");
        link(tree.resolve("loop"), "loop");
        return tree;
    }

    @Test
    void followedLinksMarkWhatIsReachedThroughThem() throws IOException {
        assertThat(list(treeWithLinks(), ALL).files())
                .map(file -> file.path() + " " + file.viaLink())
                .containsExactly("dir/x true", "plain false");
    }

    @Test
    void comparedLinksAreListedWithTheirTextAndNeverFollowed() throws IOException {
        Listing listing = list(treeWithLinks(), ALL.withLinks(LinkMode.COMPARE));
        assertThat(listing.files())
                .map(file -> file.path() + (file.content() instanceof Content.Link(String text) ? " -> " + text : ""))
                .containsExactly("dangling -> /not/there", "dir -> ../outside", "loop -> loop", "plain");
        assertThat(listing.danglingLinks()).isEmpty();
        assertThat(run.warnings()).isEmpty();
    }

    @Test
    void linkTargetsThatAreNotUtf8StayApart() throws IOException {
        Files.createSymbolicLink(root.resolve("a"), Trees.rawName(root, "t%FE").getFileName());
        Files.createSymbolicLink(root.resolve("b"), Trees.rawName(root, "t%FF").getFileName());
        assertThat(list(root, ALL.withLinks(LinkMode.COMPARE)).files())
                .extracting(Entry::content)
                .containsExactly(new Content.Link("t\\xFE"), new Content.Link("t\\xFF"));
    }

    @Test
    void skippedLinksLeaveNoTrace() throws IOException {
        Listing listing = list(treeWithLinks(), ALL.withLinks(LinkMode.SKIP));
        assertThat(listing.files()).map(file -> file.path().toString()).containsExactly("plain");
        assertThat(listing.danglingLinks()).isEmpty();
        assertThat(run.warnings()).isEmpty();
    }

    @Test
    void linksToOneFileAreKnownHoweverTheyGetThereAndHardLinksAreCopies() throws IOException {
        Path data = folder(root.resolve("data"), "a b\u00e9=1");
        Path hard = folder(root.resolve("hard"));
        Files.createLink(hard.resolve("a b\u00e9"), data.resolve("a b\u00e9"));
        Path tree = folder(root.resolve("tree"));
        link(tree.resolve("1"), data);
        link(tree.resolve("2"), data.resolve("a b\u00e9"));
        link(tree.resolve("3"), hard);
        List<Entry> files = list(tree, ALL).files();
        assertThat(files).map(files.getFirst()::isSameFileAs).containsExactly(true, true, false);
    }

    @Test
    @Timeout(60)
    void linksThatDoubleAtEveryLevelAreRefused() throws IOException {
        for (int level = 0; level < 30; level++) {
            Path folder = folder(root.resolve("level" + level));
            link(folder.resolve("a"), "../level" + (level + 1));
            link(folder.resolve("b"), "../level" + (level + 1));
        }
        folder(root.resolve("level30"), "file=1");
        assertThatThrownBy(() -> list(root, ALL)).hasMessageContaining("more than 1000 chains of links");
        assertThat(list(root, ALL.withLinks(LinkMode.COMPARE)).files()).hasSize(61);
    }

    @Test
    void manyLinksToOneFolderAreFine() throws IOException {
        folder(root.resolve("shared"), "file=1");
        for (int i = 0; i < TreeWalk.MAX_ROUTES + 100; i++) {
            link(root.resolve("link" + i), "shared");
        }
        assertThat(list(root, ALL).files()).hasSize(TreeWalk.MAX_ROUTES + 101);
    }

    @Test
    void aListedPathDoesNotLeaveTheSandboxThroughALinkOnItsWay() throws IOException {
        Path tree = treeWithLinks();
        var sandbox = AccessPolicy.Sandbox.allowing(List.of(tree.toString()), TestStorage.EMPTY);
        Listing listing = TestStorage.local()
                .open(tree.toString(), sandbox, run)
                .list(ALL.withPaths(PathList.of(List.of("dir/x", "dangling/y"))));
        assertThat(listing.files()).isEmpty();
        assertThat(listing.gaps())
                .map(gap -> gap.path() + " " + gap.cause().code().id())
                .containsExactly("dangling outside-sandbox", "dir outside-sandbox");
        assertThat(run.warnings()).isEmpty();
    }

    @Test
    void whatIsLeftOutIsCountedByExactlyOneRange() throws IOException {
        folder(root, "a.tmp=1", "b=1", "m/keep=1", "m/x.tmp=1", "m/z=1", "m/z.tmp/inside=1", "z.tmp=1");
        ListOptions options = ListOptions.of(Filter.of(List.of(), List.of("*.tmp")), ListOptions.UNLIMITED);
        EntryPath cut = EntryPath.of("m/z");
        assertThat(list(root, options.withRange(new PathRange(null, cut))).leftOut())
                .map(EntryPath::toString)
                .containsExactly("a.tmp", "m/x.tmp");
        assertThat(list(root, options.withRange(new PathRange(cut, null))).leftOut())
                .map(EntryPath::toString)
                .containsExactly("m/z.tmp", "z.tmp");
    }
}
