package octa.storage.filter;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import octa.storage.model.EntryPath;
import org.junit.jupiter.api.Test;

class PathRangeTest {
    /** Accents above and below, the Kelvin sign, and Hangul as letters and as syllables. */
    private static final List<String> CHARACTERS =
            List.of("e", "f", "/", "K", "\u212A", "\u00e9", "\u0301", "\u0323", "\u1eb9", "\u1100", "\u1161", "\uac00");

    private static PathRange range(String after, String through) {
        return new PathRange(EntryPath.of(after), EntryPath.of(through));
    }

    @Test
    void itStartsAfterOnePathAndEndsWithAnother() {
        assertThat(List.of("a", "b", "b/x", "c", "c/x"))
                .filteredOn(path -> range("b", "c").contains(EntryPath.of(path)))
                .containsExactly("b/x", "c");
    }

    @Test
    void everySpellingOfANameInTheRangeIsReachedAndSoIsEachOfItsPrefixes() {
        List<String> texts = new ArrayList<>(CHARACTERS);
        for (int i = 0; texts.get(i).length() < 3; i++) {
            String start = texts.get(i);
            CHARACTERS.forEach(next -> texts.add(start + next));
        }
        Map<String, List<String>> spellings =
                texts.stream().collect(Collectors.groupingBy(text -> Normalizer.normalize(text, Normalizer.Form.NFC)));
        var random = new Random(1);
        for (int round = 0; round < 60; round++) {
            List<EntryPath> bounds = random.ints(2, 0, texts.size())
                    .mapToObj(i -> EntryPath.of(texts.get(i)))
                    .sorted()
                    .toList();
            var range = new PathRange(bounds.getFirst(), bounds.getLast());
            for (List<String> group : spellings.values()) {
                if (group.size() > 1 && group.stream().map(EntryPath::of).anyMatch(range::contains)) {
                    group.forEach(text -> assertReached(range, text));
                }
            }
        }
    }

    private static void assertReached(PathRange range, String text) {
        assertThat(range.containsSpellingOf(EntryPath.of(text)))
                .as("%s in %s", text, range)
                .isTrue();
        for (int end = 1; end <= text.length(); end++) {
            assertThat(range.mayContainSpellingFrom(EntryPath.of(text.substring(0, end))))
                    .as("%d characters of %s in %s", end, text, range)
                    .isTrue();
        }
    }

    @Test
    void anAccentInAFolderDoesNotBringInAllOfTheFolder() {
        PathRange range = range("donn\u00e9es/3", "donn\u00e9es/5");
        assertThat(List.of("donne\u0301es/2", "donne\u0301es/4", "donne\u0301es/6", "donn\u00e9es/6", "donnees/4"))
                .filteredOn(path -> range.containsSpellingOf(EntryPath.of(path)))
                .containsExactly("donne\u0301es/4");
        assertThat(range.mayContainSpellingFrom(EntryPath.of("donne\u0301es/6/")))
                .isFalse();
    }
}
