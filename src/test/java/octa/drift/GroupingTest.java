package octa.drift;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import octa.drift.model.TableDrift;
import octa.drift.model.Variant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroupingTest {
    @TempDir
    private Path folder;

    private Landing landing;

    @BeforeEach
    void folder() {
        landing = new Landing(folder);
    }

    @Test
    void variantsComeLargestFirstThenByTheirFirstFile() {
        assertThat(Landing.files(landing.stored("c: Int8", "b: Int8", "a: Int8", "a: Int8")
                        .scan()))
                .containsExactly(List.of("2.cols", "3.cols"), List.of("0.cols"), List.of("1.cols"));
    }

    @Test
    void aVariantSaysWhenItsFilesWereWritten() throws IOException {
        landing.stored("a: Int8", "a: Int8");
        Instant early = Instant.parse("2026-03-01T00:00:00Z");
        Instant late = Instant.parse("2026-03-05T00:00:00Z");
        Files.setLastModifiedTime(folder.resolve("0.cols"), FileTime.from(late));
        Files.setLastModifiedTime(folder.resolve("1.cols"), FileTime.from(early));
        assertThat(landing.scan().variants())
                .extracting(Variant::firstModified, Variant::lastModified)
                .containsExactly(tuple(early, late));
    }

    @Test
    void emptyColumnsOnEitherSideFillEachOther() {
        TableDrift result = landing.file("a.csv", "p,q\n1,\n")
                .file("b.csv", "p,q\n,x\n")
                .file("c.csv", "p,q\n")
                .scan();
        assertThat(Landing.files(result)).containsExactly(List.of("a.csv", "b.csv", "c.csv"));
        assertThat(Landing.columns(result.expected())).isEqualTo("p: Int64, q: Utf8");
    }

    @Test
    void aFileWithAnEmptyColumnJoinsTheLargestVariantThatFits() {
        landing.file("a.csv", "id,v\n1,x\n")
                .file("b.csv", "id,v\n1,\n")
                .file("c.csv", "id,v\n1,2\n")
                .file("d.csv", "id,v\n1,2\n");
        assertThat(Landing.files(landing.scan())).containsExactly(List.of("b.csv", "c.csv", "d.csv"), List.of("a.csv"));
    }

    @Test
    void aStoredNullIsATypeLikeAnyOther() {
        assertThat(landing.stored("id: Int64, v: Null")
                        .file("a.csv", "id,v\n1,2\n")
                        .drift())
                .containsExactly("compatible type v Null>Int64");
    }

    @Test
    void nestedJsonMayBeEmptyOrInAnyOrder() {
        landing.file("a.jsonl", "{\"s\":{\"p\":1,\"q\":\"x\"},\"tags\":[\"t\"]}")
                .file("b.jsonl", "{\"tags\":[],\"s\":{\"q\":null,\"p\":2}}")
                .file("c.jsonl", "{\"s\":null,\"tags\":null}");
        assertThat(landing.scan().variants()).hasSize(1);
    }

    @Test
    void jsonTakesTheOrderOfOtherFormatsWhicheverComesFirst() {
        TableDrift result = landing.file("a.jsonl", "{\"q\":1,\"p\":2}")
                .file("b.cols", "p: Int64, q: Int64")
                .scan();
        assertThat(result.hasDrift()).isFalse();
        assertThat(Landing.columns(result.expected())).isEqualTo("p: Int64, q: Int64");
    }

    @Test
    void jsonDoesNotHideThatTwoCsvFilesDifferInOrder() {
        landing.file("a.jsonl", "{\"r\":1,\"q\":1,\"p\":2}")
                .file("b.csv", "p,q,r\n1,2,3\n")
                .file("c.csv", "q,p,r\n1,2,3\n");
        assertThat(landing.drift()).containsExactly("compatible order q null>null");
    }

    @Test
    void ignoringCaseShowsTheFirstSpellingInPathOrderAtEveryDepth() {
        TableDrift result = landing.stored(
                        "Id: Int8, s: List(Struct(ZIP: Utf8))",
                        "id: Int8, S: List(Struct(zip: Utf8))",
                        "id: Int8, S: List(Struct(zip: Utf8))")
                .ignoreCase()
                .scan();
        assertThat(result.variants()).hasSize(1);
        assertThat(Landing.columns(result.expected())).isEqualTo("Id: Int8, s: List(Struct(ZIP: Utf8))");
    }

    @Test
    void manyVariantsWithTheSameNamesAndAnEmptyColumnStayApartAndTakeInTheirOwn() {
        int bits = 9;
        String header = IntStream.range(0, bits).mapToObj(bit -> "c" + bit).collect(joining(",", "", ",last\n"));
        for (int i = 0; i < 1 << bits; i++) {
            int pattern = i;
            String row = IntStream.range(0, bits)
                    .mapToObj(bit -> (pattern >> bit & 1) == 0 ? "1" : "x")
                    .collect(joining(","));
            landing.file(i + ".csv", header + row + ",\n");
        }
        landing.file("like-1.csv", header + "x," + "1,".repeat(bits - 1) + "2.5\n");
        TableDrift result = landing.scan();
        assertThat(result.variants()).hasSize(1 << bits);
        assertThat(result.variants().getFirst().files()).containsExactly("1.csv", "like-1.csv");
    }

    @Test
    void aJsonObjectWithFewKeysIsAMapWhereAnotherFileShowsThat() {
        landing.file(
                        "a.jsonl",
                        IntStream.range(0, 250)
                                .mapToObj(i -> "{\"id\":1,\"m\":{\"u" + i + "\":1}}\n")
                                .collect(joining()))
                .file("few.jsonl", "{\"id\":1,\"m\":{\"u1\":1}}")
                .file("none.jsonl", "{\"id\":1,\"m\":{}}")
                .file("text.jsonl", "{\"id\":1,\"m\":{\"u1\":\"x\"}}");
        assertThat(Landing.files(landing.scan()))
                .containsExactly(List.of("a.jsonl", "few.jsonl", "none.jsonl"), List.of("text.jsonl"));
    }
}
