package octa.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static octa.Trees.folder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import octa.compare.Comparing.Outcome;
import octa.compare.model.CompareRequest.Option;
import octa.content.RunningChecksum;
import octa.manifest.Manifest;
import octa.manifest.ManifestFormat;
import octa.manifest.Manifests;
import octa.run.Run;
import octa.storage.io.RangeFile;
import octa.storage.listing.LinkMode;
import octa.storage.model.Checksum;
import octa.storage.model.Checksum.Algorithm;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the engine does for any kind of manifest. The kind here exists only in this test, which shows that one can plug in. */
class ManifestSidesTest {
    /** A first line "toy KIND", then "path=content" or "path>target". KIND is archive, an algorithm, or one with "?" after it. */
    private static final class Toy implements ManifestFormat {
        @Override
        public String kind() {
            return "toy";
        }

        @Override
        public boolean recognises(String name, byte[] head) {
            return new String(head, UTF_8).startsWith("toy ");
        }

        @Override
        public Manifest open(RangeFile file, String location, Run run) throws IOException {
            List<String> lines =
                    new String(file.read(0, (int) file.size()), UTF_8).lines().toList();
            String kind = lines.getFirst().substring("toy ".length());
            return new Manifest() {
                @Override
                public boolean isArchive() {
                    return kind.equals("archive");
                }

                @Override
                public void read(Set<Algorithm> wanted, Sink sink) {
                    for (String line : lines.subList(1, lines.size())) {
                        String[] parts = line.split("[=>]", 2);
                        EntryPath path = EntryPath.of(parts[0]);
                        if (line.contains(">")) {
                            sink.link(path, parts[1], 0);
                        } else {
                            long size = isArchive() ? parts[1].length() : Entry.UNKNOWN_SIZE;
                            sink.file(new Entry(path, size, 0, null, List.of(), digest(kind, wanted, parts[1])));
                        }
                    }
                }
            };
        }

        private static Content.Digest digest(String kind, Set<Algorithm> wanted, String content) {
            if (kind.equals("archive")) {
                return new Content.Digest(wanted.stream()
                        .map(each -> new Checksum(each, hash(each, content)))
                        .toList());
            }
            var algorithm = Algorithm.valueOf(kind.replace("?", ""));
            String hex = content.startsWith("#") ? content.substring(1) : hash(algorithm, content);
            return kind.endsWith("?") ? Content.Digest.sha256OrBlake3(hex) : Content.Digest.of(algorithm, hex);
        }
    }

    private final MemoryBuckets remote = new MemoryBuckets();
    private final List<Path> toys = new ArrayList<>();

    @TempDir
    Path root;

    private static String hash(Algorithm algorithm, String content) {
        RunningChecksum checksum = RunningChecksum.of(algorithm);
        checksum.add(content.getBytes(UTF_8), 0, content.length());
        return checksum.finish();
    }

    private Path toy(String kind, String... lines) throws IOException {
        toys.add(Files.writeString(root.resolve("toy" + toys.size()), "toy " + kind + "\n" + String.join("\n", lines)));
        return toys.getLast();
    }

    private Comparing comparing(Object... sides) {
        return Comparing.of(sides).on(remote).knowing(new Toy(), Manifests.SNAPSHOT);
    }

    @ParameterizedTest
    @EnumSource(names = {"MD5", "SHA1", "SHA256", "SHA512", "BLAKE3"})
    void theOtherSidesAreHashedWithTheListsAlgorithm(Algorithm algorithm) throws IOException {
        Path list = toy(algorithm.name(), "same=1", "changed=1", "empty=");
        for (Path other : List.of(
                folder(root.resolve("a"), "same=1", "changed=22", "empty="),
                toy("archive", "same=1", "changed=22", "empty="))) {
            Outcome outcome = comparing(list, other).run();
            assertThat(outcome.statuses()).containsExactly("changed different", "empty same", "same same");
            assertThat(Outcome.hashes(outcome.rows().getFirst()))
                    .containsExactly(hash(algorithm, "1"), hash(algorithm, "22"));
            assertThat(outcome.result().folders().getFirst().algorithm()).isEqualTo(algorithm.title());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SHA256", "BLAKE3"})
    void theFirstMatchDecidesAnUnnamedAlgorithm(Algorithm algorithm) throws IOException {
        Algorithm other = algorithm == Algorithm.SHA256 ? Algorithm.BLAKE3 : Algorithm.SHA256;
        Path list = toy(algorithm + "?", "1=old", "2=x", "3=#" + hash(other, "y"));
        String[] files = {"1=new", "2=x", "3=y"};
        for (Path side :
                List.of(folder(root.resolve("a"), files), toy("archive", files), toy(algorithm.name(), files))) {
            Outcome outcome = comparing(list, side).run();
            assertThat(outcome.statuses()).containsExactly("1 different", "2 same", "3 different");
            assertThat(outcome.result().folders().getFirst().algorithm()).isEqualTo(algorithm.title());
        }
    }

    @Test
    void digestsOfDifferentAlgorithmsAreNotVerifiedUnlessACopyLinksThem() throws IOException {
        Path md5 = toy("MD5", "f=1");
        Path sha1 = toy("SHA1", "f=1");
        assertThat(comparing(md5, sha1).run().errors()).containsExactly("toy1 f not-verified");
        assertThat(comparing(toy("SHA256?", "f=1"), toy("BLAKE3", "f=1")).run().statuses())
                .containsExactly("f error");
        assertThat(comparing(md5, sha1, folder(root.resolve("a"), "f=1")).run().statuses())
                .containsExactly("f same");
    }

    @Test
    void aWeakDigestNeverDecidesBetweenTwoCopiesThatCanBeRead() throws IOException {
        // These two words have one CRC-32.
        assertThat(hash(Algorithm.CRC32, "plumless")).isEqualTo(hash(Algorithm.CRC32, "buckeroo"));
        Path list = toy("CRC32", "f=plumless");
        Path a = folder(root.resolve("a"), "f=plumless");
        assertThat(comparing(list, a, folder(root.resolve("b"), "f=buckeroo"))
                        .run()
                        .statuses())
                .containsExactly("f different");
        assertThat(comparing(list, a, toy("archive", "f=buckeroo")).run().statuses())
                .containsExactly("f different");
    }

    @Test
    void aPathListedWithTwoDigestsIsAnError() throws IOException {
        assertThat(comparing(toy("MD5", "f=1", "f=2", "g=1", "g=1"), folder(root.resolve("a"), "f=1", "g=1"))
                        .run()
                        .statuses())
                .containsExactly("f error", "g same");
    }

    @Test
    void aStoredChecksumCanBeHeldAgainstAList() throws IOException {
        remote.put("b", "f", "1".getBytes(UTF_8), new Checksum(Algorithm.MD5, hash(Algorithm.MD5, "1")));
        assertThat(comparing(toy("MD5", "f=1"), "mem://b")
                        .with(Option.NO_DOWNLOAD)
                        .run()
                        .statuses())
                .containsExactly("f same");
    }

    @Test
    void movesAreFoundAgainstAListWithoutSizes() throws IOException {
        Outcome outcome = comparing(
                        toy("SHA256?", "old=xx", "empty=", "gone=1"), folder(root.resolve("a"), "new=xx", "void="))
                .with(Option.FIND_MOVES)
                .run();
        assertThat(outcome.result().moves())
                .map(move -> move.from() + ">" + move.to() + " " + move.size())
                .containsExactly("old>new 2");
    }

    @Test
    void anArchivesOneTopFolderIsDroppedUnlessAnotherSideHasIt() throws IOException {
        Path archive = toy("archive", "top/a=1", "top/sub/b=1");
        folder(root.resolve("parent/top"), "a=1", "sub/b=1");
        assertThat(comparing(archive, root.resolve("parent/top")).run().statuses())
                .containsExactly("a same", "sub/b same");
        assertThat(comparing(archive, root.resolve("parent/top"))
                        .filtered(List.of("/a"), List.of())
                        .run()
                        .statuses())
                .containsExactly("a same");
        assertThat(comparing(archive, root.resolve("parent")).run().statuses())
                .containsExactly("top/a same", "top/sub/b same");
        assertThat(comparing(archive, toy("MD5", "top/a=1", "z=1")).run().statuses())
                .startsWith("top/a same");
        assertThat(comparing(archive, toy("archive", "v2/a=1", "v2/sub/b=1"))
                        .run()
                        .statuses())
                .containsExactly("a same", "sub/b same");
        assertThat(comparing(toy("archive", "top/a=1", "b=1"), root.resolve("parent/top"))
                        .run()
                        .statuses())
                .contains("top/a missing");
    }

    @Test
    void anArchivesLinksBehaveAsThoseOfItsFolder() throws IOException {
        String[] members = {
            "d/f=1", "e/g=2", "file>d/f", "chain>file", "dir>d", "d/over>../e", "e/back>../d", "d/up>..", "void>nothing"
        };
        Path folder = folder(root.resolve("a"), members[0], members[1]);
        for (String link : List.of(members).subList(2, members.length)) {
            Files.createSymbolicLink(folder.resolve(link.split(">", 2)[0]), Path.of(link.split(">", 2)[1]));
        }
        for (LinkMode mode : LinkMode.values()) {
            Outcome outcome =
                    comparing(toy("archive", members), folder).links(mode).run();
            assertThat(outcome.statuses()).as(mode.id()).allMatch(row -> row.endsWith(" same"));
            assertThat(outcome.result().identical()).isTrue();
        }
    }

    @Test
    void aSnapshotInABucketBringsItsFiltersAndIsLeftOutOfThatBucket() throws IOException {
        remote.put("b", "a", "1".getBytes(UTF_8));
        remote.put("b", "notes", "text".getBytes(UTF_8));
        remote.put(
                "b",
                "s",
                Files.readString(Path.of("src/test/resources/snapshots/version-2.octa"))
                        .replace("\"exclude\":[]", "\"exclude\":[\"notes\",\"volume\"]")
                        .getBytes(UTF_8));
        Outcome outcome = comparing(toy("MD5", "a=1"), "mem://b", "mem://b/s").run();
        assertThat(outcome.statuses()).containsExactly("a same");
        assertThat(outcome.result().scope().common().exclude()).containsExactly("notes", "volume");
        assertThatThrownBy(() -> comparing(root, "mem://b/notes").run()).hasMessage("mem://b/notes: not a folder");
    }
}
