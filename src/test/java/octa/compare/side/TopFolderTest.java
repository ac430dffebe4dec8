package octa.compare.side;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import octa.storage.filter.Filter;
import octa.storage.model.EntryPath;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopFolderTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            data/a __MACOSX/data/._a |        |          |
            data/a __MACOSX/data/._a |        | __MACOSX | data
            data/s/a __MACOSX/data/s/._a | s/** | __MACOSX | data
            ._data data/a data/._a   |        | ._*      | data
            ._data data/a.txt        | *.txt  |          | data
            data/a other/b           | data/** |         |
            data/data/a data/b       |        | data     | data
            """)
    void theTopFolderIsThatOfWhatTheFiltersLeave(String paths, String include, String exclude, String top) {
        var found = new TopFolder(
                Filter.of(
                        Stream.ofNullable(include).toList(),
                        Stream.ofNullable(exclude).toList()),
                true);
        Stream.of(paths.split(" ")).map(EntryPath::of).forEach(found::note);
        assertThat(found.found()).isEqualTo(top == null ? null : EntryPath.of(top));
    }
}
