package octa.storage.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import octa.error.OctaException;
import octa.storage.model.EntryPath;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilterTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            *.tmp          | a.tmp            | true
            *.tmp          | x/y/a.tmp        | true
            *.tmp          | x.tmp/a          | true
            *.tmp          | .tmp             | true
            *.tmp          | a.tmpx           | false
            *.tmp          | a.TMP            | false
            logs/*.gz      | logs/a.gz        | true
            logs/*.gz      | x/logs/a.gz      | false
            logs/*.gz      | logs/x/a.gz      | false
            /a             | a                | true
            /a             | x/a              | false
            ./a            | a/b              | true
            ./a            | x/a              | false
            logs           | x/logs/y/a       | true
            logs/          | x/logs/a         | true
            logs/          | logs             | false
            logs/**        | logs/x/a         | true
            logs/**        | logs             | false
            **/a           | a                | true
            a/**/b         | a/b              | true
            a/**/b         | a/x/y/b          | true
            a/**/b         | a/xb             | false
            **             | x/y              | true
            a?c            | a😀c             | true
            a?c            | a/c              | false
            [a-c]1         | b1               | true
            [!a-c]1        | b1               | false
            []x]           | ]                | true
            [a-]           | -                | true
            v[[:digit:]]   | v7               | true
            v[[:digit:]]   | vd               | false
            \\*            | *                | true
            \\*            | a                | false
            a+(b).{c,d}    | a+(b).{c,d}      | true
            caf\u00e9      | cafe\u0301       | true
            cafe\u0301     | caf\u00e9        | true
            """)
    void patternsFollowGitignore(String pattern, String path, boolean matches) {
        assertThat(Filter.of(List.of(pattern), List.of()).admits(EntryPath.of(path)))
                .isEqualTo(matches);
        assertThat(Filter.of(List.of(), List.of(pattern)).admits(EntryPath.of(path)))
                .isEqualTo(!matches);
    }

    @Test
    void excludeWins() {
        Filter filter = Filter.of(List.of("*.csv"), List.of("old"));
        assertThat(filter.admits(EntryPath.of("new/a.csv"))).isTrue();
        assertThat(filter.admits(EntryPath.of("old/a.csv"))).isFalse();
    }

    @Test
    void aFolderIsEnteredOnlyIfSomethingInItCouldCount() {
        Filter filter = Filter.of(List.of("data/2026/*.csv", "/docs"), List.of("drafts/"));
        assertThat(Stream.of("data", "data/2026", "data/2025", "docs/a/b", "docs/drafts", "other")
                        .filter(folder -> filter.enters(EntryPath.of(folder))))
                .containsExactly("data", "data/2026", "docs/a/b");
    }

    @Test
    void manyStarsDoNotTakeForEver() {
        Filter filter = Filter.of(List.of("*a".repeat(40) + "b", "**/a/".repeat(40) + "b"), List.of());
        assertThat(filter.admits(EntryPath.of("a/".repeat(100) + "a".repeat(250))))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/", "!a", "[a", "[", "[a-", "a\\", "[[:nope:]]"})
    void aBadPatternIsNamed(String pattern) {
        assertThatThrownBy(() -> Filter.of(List.of(pattern), List.of()))
                .isInstanceOf(OctaException.class)
                .hasMessageStartingWith("pattern")
                .hasMessageContaining(pattern);
    }
}
