package octa.drift;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import octa.drift.model.TableDrift;
import octa.drift.model.TextFormat.Aspect;
import octa.run.Warning;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextFormatTest {
    private static final String CLEAN = "day;due;price;name~25/03/2026;25/03/2026;1.5;x~";

    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            day,due,price,name~25/03/2026,25/03/2026,1.5,x~ | UTF-8 | delimiter semicolon>comma
            day;due;price;name~25/03/2026;25/03/2026;1,5;x~ | UTF-8 | decimal_mark point>comma
            day;due;price;name~25/03/2026;03/25/2026;1.5;x~ | UTF-8 | due D/M/Y>M/D/Y
            day;due;price;name~2026-03-25;25/03/2026;1.5;x~ | UTF-8 | day D/M/Y>Y-M-D
            Sales~~day;due;price;name~25/03/2026;25/03/2026;1.5;x~ | UTF-8 | header_line 1>3
            day;due;price;name~25/03/2026;25/03/2026;1.5;Müller Straße~ | windows-1252 | encoding UTF-8>
            day;due;price;name~25/03/2026;25/03/2026;1.5;x~ | UTF-16LE | encoding UTF-8>UTF-16
            """)
    void aBatchThatIsWrittenAnotherWayWarnsOrWhenStrictBreaks(String batch, Charset charset, String change)
            throws IOException {
        Landing landing = batch(CLEAN, batch, charset);
        TableDrift result = landing.scan();
        assertThat(result.drift()).isEmpty();
        assertThat(result.warnings())
                .filteredOn(warning -> warning.code().equals("spelling-differs"))
                .singleElement()
                .extracting(Warning::message)
                .asString()
                .contains("from the baseline");
        assertThat(landing.strictFormat().drift()).singleElement().asString().startsWith("breaking format " + change);
        ContractTest.write(Contracts.accepted(landing.result()), folder.resolve("schema.json"));
        assertThat(landing.drift()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            d;n~25/03/2026;é~ | d;n~01/02/2026;e~
            d;n~01/02/2026;e~ | d;n~03/25/2026;é~
            d;n~01/02/2026;1.5~ | d;n~;1~
            """)
    void whatAFileDoesNotShowIsNoDifference(String before, String batch) throws IOException {
        assertThat(batch(before, batch, Charset.forName("UTF-8")).strictFormat().drift())
                .isEmpty();
    }

    @Test
    void withoutABaselineMostFilesSetTheFormatAndOneVariantRecordsEveryWay() {
        Landing landing = new Landing(folder)
                .file("a.csv", "d;n\n03/25/2026;1\n")
                .file("b.csv", "d,n\n25/03/2026,1\n")
                .file("c.csv", "d,n\n26/03/2026,1\n");
        assertThat(landing.strictFormat().drift())
                .containsExactly("breaking format delimiter comma>semicolon", "breaking format d D/M/Y>M/D/Y");
        assertThat(landing.scan().variants())
                .singleElement()
                .satisfies(variant ->
                        assertThat(variant.format().ways(Aspect.DELIMITER)).containsExactly("comma", "semicolon"));
    }

    @Test
    void aDataFileAsTheBaselineSetsTheFormatToo() {
        Landing landing = new Landing(folder).file("a.csv", "d,n\n03/25/2026,1\n");
        assertThat(landing.baseline("b.csv", "d,n\n25/03/2026,1\n")
                        .strictFormat()
                        .drift())
                .containsExactly("breaking format d D/M/Y>M/D/Y");
    }

    /** Saves the schema of {@code before}, and makes it the baseline of {@code after}. A tilde ends a line. */
    private Landing batch(String before, String after, Charset charset) throws IOException {
        Landing landing = new Landing(folder.resolve("in")).file("a.csv", before.replace('~', '\n'));
        Path saved = folder.resolve("schema.json");
        ContractTest.write(Contracts.toSave(landing.result()), saved);
        Files.writeString(folder.resolve("in/a.csv"), after.replace('~', '\n'), charset);
        return landing.baseline(saved);
    }
}
