package octa.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import octa.data.model.DataResult;
import octa.data.model.ExampleRow;
import octa.data.rule.Rule;
import octa.drift.Landing;
import octa.run.Warning;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a column is read follows from all of its values. Where the verdict would hang on a guess, there is none. */
class ReadingsTest {
    @TempDir
    private Path folder;

    /** Each side is its cells, between bars. A slash pair starts a new file, and a leading semicolon is the delimiter. */
    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            1.50|2.00 -> 1.5|2 -> same
            1.5|2.0|1.0E-7 -> 1.5|2|1e-07 -> same
            1.500000e+00|2.000000e+01 -> 1.5|20 -> same
            2.9|2.10|2.11 -> 2.9|2.10|2.11 -> same
            2.9|2.10|2.11 -> 2.9|2.1|2.11 -> --type v=number
            2.9//2.10 -> 2.9|2.1 -> --type v=number
            2.9|2.10|2.11 -> 2.9|2.1|2.12 -> different
            4410|12E3 -> 4410|12000 -> --type v=number
            +5|7 -> 5|7 -> --type v=number
            +5|-7|0 -> 5|-7|0 -> same
            +15550100001 -> 15550100001 -> different
            007|8 -> 7|8 -> different
            "42  "|"7   " -> 42|7 -> different
            "42"|"7" -> 42|7 -> same
            A12|1.50 -> A12|1.5 -> different
            ;1.234//2.5 -> 1.234|2.5 -> same
            ;1.234//2.5 -> 1234|2.5 -> different
            ;1.234//2,5 -> 1234|2.5 -> same
            ;1,234|5,678 -> 1.234|5.678 -> same
            ;1.234|5.678 -> ;1.234|5.678 -> same
            ;1.234|5.678 -> 1234|5678 -> --decimal-mark
            ;1.234|5.678 -> 1.234|5.678 -> same
            ;1.234|5.678 -> 1234|5679 -> different
            "1,200"|950 -> 1200|950 -> same
            "1,234,567"//"1,234" -> 1234567|1234 -> same
            13/01/2026//01/02/2026 -> 2026-01-13|2026-02-01 -> same
            01/13/2026//01/02/2026 -> 2026-01-13|2026-02-01 -> different
            01/02/2026 -> 01/02/2026 -> same
            01/02/2026 -> 2026-02-01 -> --date-order
            01/02/2026 -> 2026-01-02 -> --date-order
            01/02/2026 -> 2026-03-01 -> different
            10/14/29 -> 2029-10-14 -> --type v=date
            10/14/29 -> 14.10.29 -> same
            10/14/29 -> 2030-10-14 -> different
            2026-01-15 10:00:00 -> 2026-01-15T10:00:00Z -> --time-zone
            2026-01-15 10:00:00 -> 2026-01-15T09:00:00Z -> --time-zone
            2026-01-15 -> 2026-01-15T00:00:00Z -> --time-zone
            2026-01-15 10:00:00 -> 2026-01-15T10:00:01Z -> different
            2026-01-15 10:00:00+01 -> 2026-01-15T09:00:00Z -> same
            true|false -> t|f -> same
            TRUE|FALSE -> 1|0 -> same
            true|true -> t|1 -> --type v=boolean
            true|false -> 1|2 -> different
            ""||a -> ""||a -> same
            ""||a -> |""|a -> different
            ""||a -> ||a -> --empty-is-null
            ""|""|a -> ||a -> same
            ""|"a" -> |a -> same
            """)
    void theVerdictRestsOnNoGuess(String older, String newer, String expected) {
        DataResult result =
                Comparisons.of(side("old", older), side("new", newer)).key("id").run();
        switch (expected) {
            case "same" -> {
                assertThat(result.sameData()).as("%s", result.whole()).isTrue();
                assertThat(result.whole().warnings()).isEmpty();
            }
            case "different" ->
                assertThat(result.complete() && result.differs())
                        .as("%s", result.whole())
                        .isTrue();
            default -> {
                assertThat(result.differs()).isFalse();
                assertThat(result.whole().skipped()).singleElement().satisfies(doubt -> {
                    assertThat(doubt.code()).isEqualTo("ambiguous");
                    assertThat(doubt.reason()).contains(" in OLD against ", expected);
                });
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            2.9|2.10 -> 2.9|2.1 -> TYPES -> v=number -> true
            2.9|2.10 -> 2.9|2.1 -> TYPES -> v=text -> false
            1.50|2.00 -> 1.5|2 -> TYPES -> v=text -> false
            007|+15550100001 -> 7|15550100001 -> TYPES -> v=number -> true
            Y|no -> true|0 -> TYPES -> v=boolean -> true
            20261014 -> 2026-10-14 -> TYPES -> v=date -> true
            10/14/69|10/14/68 -> 1969-10-14|2068-10-14 -> TYPES -> v=date -> true
            ;1.234 -> 1234 -> DECIMAL_MARK -> comma -> true
            ;1.234 -> 1234 -> DECIMAL_MARK -> point -> false
            01/02/2026 -> 2026-02-01 -> DATE_ORDER -> dmy -> true
            01/02/2026 -> 2026-02-01 -> DATE_ORDER -> mdy -> false
            ""||a -> ||a -> EMPTY_IS_NULL -> true -> true
            2026-07-15 10:00 -> 2026-07-15T08:00Z -> TIME_ZONE -> Europe/Berlin -> true
            2026-07-15 10:00 -> 2026-07-15T10:00Z -> TIME_ZONE -> Europe/Berlin -> false
            2026-10-25 02:30|2026-10-25 02:30 -> 2026-10-25T00:30Z|2026-10-25T01:30Z -> TIME_ZONE -> Europe/Berlin -> true
            2026-10-25T00:30Z -> 2026-10-25T01:30Z -> TIME_ZONE -> Europe/Berlin -> false
            """)
    void theOptionThatADoubtNamesSettlesIt(String older, String newer, Rule rule, String value, boolean same) {
        DataResult result = Comparisons.of(side("old", older), side("new", newer))
                .with(rule, value)
                .run();
        assertThat(result.complete()).as("%s", result.whole()).isTrue();
        assertThat(result.sameData()).isEqualTo(same);
    }

    /** Cells as people write them, and the same values in their plainest form. */
    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            9223372036854775807 -> 9223372036854775807
            1,234,567 -> 1234567
            2,5|1.200 -> 2.5|1200
            -1.200,50 -> -1200.5
            0.12345678901234567890123 -> 1.2345678901234567890123e-01
            1|-inf -> 1|-Infinity
            13/01/2026|01/02/2026 -> 2026-01-13|2026-02-01
            01/13/2026|01/02/2026 -> 2026-01-13|2026-01-02
            2026.06.26 -> 2026-06-26
            26. 6. 2026 -> 2026-06-26
            2026年6月26日 -> 2026-06-26
            Friday, June 26th, 2026 -> 2026-06-26
            26JUN2026:09:30:00 -> 2026-06-26T09:30:00
            2026-06-26-09.30.00.000000 -> 2026-06-26T09:30:00
            Fri, 26 Jun 2026 09:30:00 -0130 -> 2026-06-26T11:00:00Z
            2026-10-14T09:30:00.123456789+02:00 -> 2026-10-14T07:30:00.123456789Z
            2026-10-14 09:30:01.5|2026-10-15 -> 2026-10-14T09:30:01.500|2026-10-15T00:00:00
            12:05 AM -> 00:05
            9:30:01.25 pm -> 21:30:01.25
            """)
    void aCellMeansItsExactValue(String cells, String plain) {
        assertThat(Comparisons.of(side("old", ";" + cells), side("new", plain))
                        .run()
                        .sameData())
                .isTrue();
        String other = plain.substring(0, plain.lastIndexOf('|') + 1)
                + plain.substring(plain.lastIndexOf('|') + 1).replaceFirst("[0-8I]", "9");
        assertThat(Comparisons.of(side("old", ";" + cells), side("other", other))
                        .run()
                        .sameData())
                .isFalse();
    }

    @Test
    void aDoubtShowsThePairThatHangsOnIt() {
        String many = "1.5|".repeat(3000);
        DataResult result = Comparisons.of(side("old", many + "2.10"), side("new", many + "2.1"))
                .run();
        assertThat(result.whole().skipped().getFirst().reason()).contains("2.10 in OLD against 2.1 in NEW");
    }

    @Test
    void aCertainDifferenceStandsAndTheDoubtIsNamedBesideIt() {
        DataResult result = Comparisons.of(
                        side("old", "2026-01-15 10:00|2026-01-15 10:00"), side("new", "2026-01-15T10:00Z"))
                .key("id")
                .run();
        assertThat(result.complete()).isTrue();
        assertThat(result.whole().rows().count()).isOne();
        assertThat(result.whole().warnings()).extracting(Warning::code).containsExactly("ambiguous-column");
    }

    @Test
    void aLateValueSettlesTheEarlyOnes() {
        String many = "1.234|".repeat(3000);
        assertThat(Comparisons.of(side("old", ";" + many + "2.5"), side("new", many + "2.5"))
                        .run()
                        .sameData())
                .isTrue();
        assertThat(Comparisons.of(side("comma", ";" + many + "2,5"), side("whole", "1234|".repeat(3000) + "2.5"))
                        .run()
                        .sameData())
                .isTrue();
    }

    @Test
    void valuesThatAreSpelledAlikeShowWhatTheyWereReadAs() {

        DataResult known = Comparisons.of(side("a", ";1.200|2,5"), side("b", "1.200|2.500"))
                .key("id")
                .run();
        assertThat(known.whole().rows().examples(1).getFirst().changes())
                .containsExactly(new ExampleRow.Edit("v", "1.200 (read as 1200)", "1.200 (read as 1.2)"));
    }

    @Test
    void aLargeFileWhoseFirstRowsMisleadIsReadAgain() {
        String rows = "1,a,\n".repeat(300_000);
        var files = new Landing(folder)
                .file("old.csv", "id,v,\n" + rows + "2,b,late\n")
                .file("new.csv", "id,v,\n" + rows + "2,b,\n");
        assertThat(Comparisons.of(folder.resolve("old.csv"), folder.resolve("new.csv"))
                        .run()
                        .whole()
                        .columnsOnlyIn()
                        .older())
                .hasSize(1);
        files.file("a.csv", "id,v\n" + "1,abc\n".repeat(300_000) + "2,\"b \\\"c\\\", d\"\n")
                .file("b.csv", "id,v\n" + "1,abc\n".repeat(300_000) + "2,\"b \"\"c\"\", d\"\n");
        assertThat(Comparisons.of(folder.resolve("a.csv"), folder.resolve("b.csv"))
                        .run()
                        .sameData())
                .isTrue();
    }

    @Test
    void aFolderAndACellThatAreSpelledAlikeAreAlike() {
        new Landing(folder)
                .file("old/zip=01234/a.csv", "id\n1\n")
                .file("new/a.csv", "id,zip\n1,01234\n")
                .file("third/a.csv", "id,zip\n1,1234\n");
        assertThat(Comparisons.of(folder.resolve("old"), folder.resolve("new"))
                        .run()
                        .sameData())
                .isTrue();
        assertThat(Comparisons.of(folder.resolve("old"), folder.resolve("third"))
                        .run()
                        .sameData())
                .isTrue();
        assertThat(Comparisons.of(folder.resolve("new"), folder.resolve("third"))
                        .run()
                        .sameData())
                .isFalse();
    }

    private Path side(String name, String cells) {
        String delimiter = cells.startsWith(";") ? ";" : ",";
        var files = new Landing(folder);
        int id = 0;
        for (String file : cells.substring(delimiter.equals(";") ? 1 : 0).split("//", -1)) {
            var text = new StringBuilder("id" + delimiter + "v\n");
            for (String cell : file.split("\\|", -1)) {
                text.append(++id).append(delimiter).append(cell).append('\n');
            }
            files.file(name + "/" + id + ".csv", text.toString());
        }
        return folder.resolve(name);
    }
}
