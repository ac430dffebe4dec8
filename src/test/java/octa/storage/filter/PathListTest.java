package octa.storage.filter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.util.List;
import octa.storage.model.EntryPath;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PathListTest {
    private static List<String> read(String text) {
        return PathList.read(new ByteArrayInputStream(text.getBytes(UTF_8)), "list").paths().stream()
                .map(EntryPath::toString)
                .toList();
    }

    @Test
    void linesAreLiteralPaths() {
        assertThat(read("\uFEFFpages/[id].js\r\n\n./a\n #b \na\n..c/d.."))
                .containsExactly(" #b ", "..c/d..", "a", "pages/[id].js");
    }

    @Test
    void withNulsANameMayHoldLineBreaks() {
        assertThat(read("a\nb\0Icon\r\0")).containsExactly("Icon\r", "a\nb");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/etc/passwd", "..", "../a", "a/../b", "a/..", "./../a", ".//a", "./"})
    void aPathThatCouldLeaveTheFolderIsRefusedWithItsLine(String path) {
        assertThatThrownBy(() -> read("fine\n" + path)).hasMessageStartingWith("list, line 2: ");
        assertThatThrownBy(() -> PathList.of(List.of(path))).hasMessageStartingWith("files: ");
    }

    @Test
    void aPathStandsForEachOfItsSpellings() {
        PathList list = PathList.of(List.of("caf\u00e9/x", "ab/c"));
        assertThat(list.contains(EntryPath.of("cafe\u0301/x"))).isTrue();
        assertThat(List.of("cafe\u0301", "a", "ab", "ab/c"))
                .filteredOn(folder -> list.leadsInto(EntryPath.of(folder)))
                .containsExactly("cafe\u0301", "ab");
    }
}
