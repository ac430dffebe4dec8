package octa.drift;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import octa.drift.model.TableDrift;
import octa.run.Warning;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RenameTest {
    private Landing landing;

    @BeforeEach
    void folder(@TempDir Path folder) {
        landing = new Landing(folder);
    }

    @ParameterizedTest
    @CsvSource({
        "Country/Region, Country_Region",
        "Last Update, last_update",
        "Lat, Lat_",
        "unit price, unitPrice",
        "a\u00a0b, a b",
        "caf\u00e9, cafe\u0301"
    })
    void namesThatDifferInPunctuationOrSpacingAreOneBreakingRename(String expected, String found) {
        landing.file("a.csv", "id," + expected + "\n1,2\n").file("b.csv", "id," + found + "\n1,2\n");
        assertThat(landing.drift()).containsExactly("breaking renamed " + expected + " " + expected + ">" + found);
        TableDrift result = landing.scan();
        assertThat(result.driftingColumns()).containsExactly(expected, found);
        assertThat(result.unified()).isNull();
    }

    @Test
    void aNestedFieldCanBeRenamed() {
        assertThat(landing.stored("s: List(Struct(zip_code: Utf8))", "s: List(Struct(zipcode: Utf8))")
                        .drift())
                .containsExactly("breaking renamed s[].zip_code zip_code>zipcode");
    }

    @Test
    void aSharedFieldIdIsARenameEvenWhenCaseIsIgnored() {
        landing.stored("id#1: Int8, name#2: Utf8", "id#1: Int8, label#2: Utf8");
        assertThat(landing.drift()).containsExactly("breaking renamed name name>label");
        assertThat(landing.ignoreCase().drift()).containsExactly("breaking renamed name name>label");
    }

    @Test
    void idsThatOnlyCountPositionsDoNotOutvoteNames() {
        assertThat(landing.stored("a#1: Int8, b#2: Int8", "a#1: Int8, x#2: Int8, b#3: Int8")
                        .drift())
                .containsExactly("compatible added x null>Int8");
    }

    @Test
    void aFileWithBothSpellingsHasAddedAColumn() {
        assertThat(landing.stored("a_b: Int8", "a_b: Int8, ab: Int8").drift())
                .containsExactly("compatible added ab null>Int8");
    }

    @Test
    void aNewColumnThatIsSpelledInTwoWaysIsRenamed() {
        assertThat(landing.stored("id: Int8", "id: Int8, a_b: Utf8", "id: Int8, a b: Utf8")
                        .drift())
                .contains("breaking renamed a_b a_b>a b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id: Int8, name: Utf8 | id: Int8, label: Utf8 | 1
            id: Int8, name: Utf8 | n: Int8, id: Int8, label: Utf8 | 1
            id: Int8, name: Utf8 | id: Int8, label: Int8 | 0
            name: Utf8, id: Int8 | id: Int8, label: Utf8 | 0
            """)
    void theSamePlaceAndTypeAloneGivesAWarning(String expected, String found, int warnings) {
        assertThat(landing.stored(expected, found).drift())
                .contains("compatible missing name Utf8>null")
                .noneMatch(entry -> entry.contains("renamed"));
        assertThat(landing.scan().warnings())
                .extracting(Warning::code)
                .filteredOn("possible-rename"::equals)
                .hasSize(warnings);
    }
}
