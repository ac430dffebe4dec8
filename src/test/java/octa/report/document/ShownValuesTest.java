package octa.report.document;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import octa.error.Printable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ShownValuesTest {
    static Stream<Arguments> lookalikes() {
        return Stream.of(
                Arguments.of("a b", "a\u00a0b", "a[ ]b", "a[\\u00a0]b"),
                Arguments.of("ab", "a\u200bb", "a[]b", "a[\\u200b]b"),
                Arguments.of("caf\u00e9", "cafe\u0301", "caf[\\u00e9]", "caf[e\\u0301]"),
                Arguments.of("Paris", "P\u0430ris", "P[a]ris", "P[\\u0430]ris"),
                Arguments.of("a\nb", "a\\nb", "a[\\n]b", "a[\\\\n]b"),
                Arguments.of("caf\u00e9", "cafe", "caf[\u00e9]", "caf[e]"),
                Arguments.of("x😀", "x😁", "x[😀]", "x[😁]"));
    }

    @ParameterizedTest
    @MethodSource("lookalikes")
    void onlyWhatCouldNotBeToldApartIsSpelledOut(String older, String newer, String shownOld, String shownNew) {
        Text.Change change = Text.change(older, newer);
        assertThat(List.of(read(change.older().brief()), read(change.newer().brief())))
                .containsExactly(shownOld, shownNew);
    }

    @Test
    void aLongValueShowsEachEditWithItsSurroundings() {
        String note = "x".repeat(100) + " %s " + "y".repeat(100) + " %s " + "z".repeat(100);
        assertThat(read(Text.change(note.formatted("cat", "1"), note.formatted("fox", "22"))
                        .newer()
                        .brief()))
                .isEqualTo("…%s [fox] %s…%<s [22] %s…".formatted("x".repeat(19), "y".repeat(19), "z".repeat(19)));
    }

    @Test
    void randomEditsLeaveTheSameUnmarkedTextOnBothSides() {
        var random = new Random(24);
        for (int round = 0; round < 2000; round++) {
            String older = random.ints(random.nextInt(200), 'a', 'd')
                            .mapToObj(Character::toString)
                            .collect(joining()) + ".";
            var edited = new StringBuilder(older);
            for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
                int at = random.nextInt(edited.length());
                edited.replace(at, at + random.nextInt(3), "X".repeat(1 + random.nextInt(3)));
            }
            Text.Change change = Text.change(older, edited.toString());
            String shownOld = read(change.older().whole());
            String shownNew = read(change.newer().whole());
            assertThat(shownOld.replaceAll("[\\[\\]]", "")).isEqualTo(older);
            assertThat(shownNew.replaceAll("[\\[\\]]", "")).isEqualTo(edited.toString());
            assertThat(shownOld.replaceAll("\\[.*?]", "|")).isEqualTo(shownNew.replaceAll("\\[.*?]", "|"));
            assertThat(read(change.older().brief()))
                    .isNotEqualTo(read(change.newer().brief()));
        }
    }

    @Test
    void manyLongValuesOfOneColumnAllReadDifferently() {
        List<String> keys = Stream.of("10", "11", "20", "21", "")
                .map(end -> "k".repeat(70) + end)
                .toList();
        var values = new ShownValues(keys);
        assertThat(keys.stream().map(key -> read(values.show(key).brief()))).doesNotHaveDuplicates();
    }

    private static String read(List<Text.Piece> pieces) {
        return Printable.of(pieces.stream()
                .map(piece -> piece.marked() ? "[" + piece.text() + "]" : piece.text())
                .collect(joining()));
    }
}
