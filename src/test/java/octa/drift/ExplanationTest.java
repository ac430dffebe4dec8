package octa.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import octa.drift.model.Departure;
import octa.drift.model.Severity;
import octa.drift.model.TableDrift;
import octa.format.FileSchema.Evidence;
import octa.schema.Schema;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplanationTest {
    private Landing landing;

    @BeforeEach
    void folder(@TempDir Path folder) {
        landing = new Landing(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a: Utf8 | a: Dictionary(Int32, Utf8) | cosmetic type a Utf8>Dictionary(Int32, Utf8)
            a: Binary | a: BinaryView | cosmetic type a Binary>BinaryView
            a: List(Int8) | a: LargeList(Int8) | cosmetic type a List(Int8)>LargeList(Int8)
            a: Map(Utf8, Int8) | a: Map(LargeUtf8, Int8) | cosmetic type a Map(Utf8, Int8)>Map(LargeUtf8, Int8)
            a: Int64 | a: Int32 | compatible type a Int64>Int32
            a: Int32 | a: Float64 | compatible type a Int32>Float64
            a: Int64 | a: Float64 | breaking type a Int64>Float64
            a: Decimal128(36, 0) | a: Decimal128(4, 2) | compatible type a Decimal128(36, 0)>Decimal128(4, 2)
            a: Decimal128(38, 0) | a: Decimal128(4, 1) | breaking type a Decimal128(38, 0)>Decimal128(4, 1)
            a: Decimal128(38, 20) | a: Int64 | breaking type a Decimal128(38, 20)>Int64
            a: Map(Utf8, Decimal128(38, 0)) | a: Map(Utf8, Decimal128(4, 1)) | breaking type a Map(Utf8, Decimal128(38, 0))>Map(Utf8, Decimal128(4, 1))
            a: Decimal256(50, 2) | a: Null | compatible type a Decimal256(50, 2)>Null
            a: Null | a: Struct(b: Utf8) | compatible type a Null>Struct(b: Utf8)
            a: List(Int8) | a: List(Utf8) | breaking type a[] Int8>Utf8
            a: List(Int8) | a: Int8 | breaking type a List(Int8)>Int8
            a: List(Struct(p: Int8)) | a: List(Struct(p: Int16)) | compatible type a[].p Int8>Int16
            a: Struct(p: Int8) | a: Struct(p: Int8, q: Utf8) | compatible added a.q null>Utf8
            a: Struct(p: Int8, q: Utf8) | a: Struct(q: Utf8) | compatible missing a.p Int8>null
            a: Struct(p: Int8) | a: Struct(P: Int8) | breaking case a.p p>P
            a: Int8, b: Int8, c: Int8 | a: Int8, c: Int8, b: Int8 | compatible order c null>null
            a: Int8, b: Int8 | x: Int8, a: Int8, b: Int8 | compatible added x null>Int8
            a: Int8, a: Int8 | a: Int8, a: Utf8 | breaking type a Int8>Utf8
            a: Int8 | a: Int8, A: Int8 | compatible added A null>Int8
            """)
    void oneChangeGivesOneEntry(String expected, String found, String entry) {
        assertThat(landing.stored(expected, expected, found).drift()).containsExactly(entry);
    }

    @Test
    void orderAloneIsOneEntryAndNoDriftingColumnAtAnyDepth() {
        TableDrift result = landing.stored(
                        "s: Struct(p: Int8, q: Int8), t: Struct(p: Int8, q: Int8)",
                        "s: Struct(q: Int8, p: Int8), t: Struct(q: Int8, p: Int8)")
                .scan();
        assertThat(result.drift()).extracting(Departure::column).containsExactly("s.q");
        assertThat(result.driftingColumns()).isEmpty();
    }

    @Test
    void variantsThatShareAChangeShareAnEntryAndTheWorstComesFirst() {
        TableDrift result = landing.stored(
                        "n: Utf8, v: Int64",
                        "n: LargeUtf8, v: Utf8, x: Int8",
                        "n: Utf8, v: Int64",
                        "n: Utf8, v: Utf8",
                        "n: Utf8, v: Int64",
                        "n: Utf8, v: Utf8")
                .scan();
        assertThat(result.drift())
                .extracting(
                        Departure::column,
                        Departure::severity,
                        Departure::variants,
                        Departure::fileCount,
                        Departure::example)
                .containsExactly(
                        tuple("v", Severity.BREAKING, List.of(1, 2), 3, "1.cols"),
                        tuple("x", Severity.COMPATIBLE, List.of(2), 1, "1.cols"),
                        tuple("n", Severity.COSMETIC, List.of(2), 1, "1.cols"));
        assertThat(result.driftingColumns()).containsExactly("n", "v", "x");
        assertThat(result.unified()).isNull();
    }

    @Test
    void changesThatAreHarmlessAloneBreakTogether() {
        assertThat(landing.stored("a: Int32", "a: Int32", "a: Int64, x: Utf8", "a: Float64, x: Int8")
                        .drift())
                .containsExactly(
                        "breaking type a Int32>Int64",
                        "breaking added x null>Utf8",
                        "breaking type a Int32>Float64",
                        "breaking added x null>Int8");
    }

    @Test
    void aBrokenFieldDoesNotTaintItsSiblings() {
        assertThat(landing.stored("s: Struct(p: Int8)", "s: Struct(p: Utf8, q: Int8)")
                        .drift())
                .containsExactly("breaking type s.p Int8>Utf8", "compatible added s.q null>Int8");
    }

    @Test
    void theUnifiedSchemaHoldsEveryFileAndStartsWithTheExpectedOrder() {
        TableDrift result = landing.stored("x: Date32, b: Utf8, a: Int64", "a: Int32, b: Utf8", "a: Int32, b: Utf8")
                .scan();
        assertThat(Landing.columns(result.unified())).isEqualTo("a: Int64, b: Utf8, x: Date32");
        assertThat(result.hasDrift(Severity.COMPATIBLE)).isTrue();
        assertThat(result.hasDrift(Severity.BREAKING)).isFalse();
    }

    @Test
    void wholeNumbersAndFractionsInTextAreCompatible() {
        TableDrift result =
                landing.file("a.csv", "v\n1\n").file("b.csv", "v\n1\n2.5\n").scan();
        assertThat(result.drift())
                .extracting(Departure::severity, Departure::evidence)
                .containsExactly(tuple(Severity.COMPATIBLE, new Evidence(3, "2.5")));
        assertThat(Landing.columns(result.unified())).isEqualTo("v: Float64");
    }

    @Test
    void theExampleIsAFileThatShowsTheChange() {
        landing.file("a.csv", "id,v\n1,1\n")
                .file("b.csv", "id,v\n1,\n")
                .file("c.csv", "id,v\n1,x\n")
                .file("d.csv", "id,v\n1,y\n");
        assertThat(landing.baseline("b.cols", "id: Int64, v: Int64").scan().drift())
                .extracting(Departure::example, Departure::fileCount, Departure::evidence)
                .containsExactly(tuple("c.csv", 2, new Evidence(2, "x")));
    }

    @Test
    void aFileThatJoinedWithTheColumnEmptyIsNoExample() {
        landing.stored("id: Int64, v: Int64, x: Int8", "id: Int64, v: Int64, x: Int8", "id: Int64, v: Int64, x: Int8")
                .file("b.csv", "id,v\n1,\n")
                .file("c.csv", "id,v\n1,x\n");
        assertThat(landing.scan().drift().getFirst())
                .extracting(Departure::example, Departure::fileCount, Departure::evidence)
                .containsExactly("c.csv", 2, new Evidence(2, "x"));
    }

    @Test
    void evidenceReachesIntoListsAndFollowsTheFilesOwnSpelling() {
        landing.file("a.jsonl", "{\"items\":[{\"price\":1}]}\n")
                .file("b.jsonl", "{\"Items\":[{\"PRICE\":1}]}\n{\"Items\":[{\"PRICE\":\"free\"}]}\n");
        assertThat(landing.ignoreCase().scan().drift())
                .extracting(Departure::column, Departure::evidence)
                .containsExactly(tuple("items[].price", new Evidence(2, "free")));
    }

    @Test
    void anEmptyTextColumnIsNoDriftEvenInAVariantThatDiffersOtherwise() {
        landing.file("a.csv", "id,v,w\n1,2,\n").file("b.csv", "id,v,w,x\n1,,3,4\n");
        assertThat(landing.drift()).containsExactly("compatible added x null>Int64");
        assertThat(landing.scan().driftingColumns()).containsExactly("x");
    }

    @Test
    void aConflictBehindAnEmptyExpectedColumnIsStillFound() {
        landing.file("a.csv", "id,v\n1,\n")
                .file("b.csv", "id,v\n1,\n")
                .file("c.csv", "id,v,x\n1,2,3\n")
                .file("d.csv", "id,v,x\n1,z,3\n");
        assertThat(landing.drift()).containsExactly("breaking type v Int64>Utf8", "compatible added x null>Int64");
    }

    @Test
    void aHundredThousandRetypedColumnsAreEachExplained() {
        IntFunction<String> columns = bits -> IntStream.range(0, Schema.MAX_COLUMNS)
                .mapToObj(i -> "c" + i + ": Int" + bits)
                .collect(Collectors.joining(", "));
        assertThat(landing.stored(columns.apply(32), columns.apply(64)).scan().drift())
                .hasSize(Schema.MAX_COLUMNS);
    }

    @Test
    void decimalsThatFitInPairsMayNotFitTogether() {
        assertThat(landing.stored("a: Decimal128(5, 2)", "a: Decimal128(30, 0)", "a: Decimal128(20, 18)")
                        .drift())
                .hasSize(2)
                .allMatch(entry -> entry.startsWith("breaking"));
    }

    @Test
    void aWideDecimalThatEveryFileHasStillUnifies() {
        assertThat(Landing.columns(landing.stored("a: Decimal256(50, 2)", "a: Decimal256(50, 2), b: Int8")
                        .scan()
                        .unified()))
                .isEqualTo("a: Decimal256(50, 2), b: Int8");
    }

    @Test
    void onlyAColumnThatIsWidenedToNanosecondsWarnsOfTheirRange() {
        landing.stored(
                "same: Timestamp(Nanosecond, None), s: Struct(at: Timestamp(Microsecond, None))",
                "same: Timestamp(Nanosecond, None), s: Struct(at: Timestamp(Nanosecond, None))");
        assertThat(landing.scan().warnings()).singleElement().satisfies(warning -> {
            assertThat(warning.code()).isEqualTo("nanosecond-range");
            assertThat(warning.message()).startsWith("s.at ").contains("2262");
        });
    }

    @Test
    void whenMostFilesAreBrokenTheEvidenceIsStillTheOffendingLine() {
        landing.file("a.csv", "id,v\n1,2.5\n")
                .file("b.csv", "id,v\n1,2.5\n2,pending\n")
                .file("c.csv", "id,v\n1,later\n");
        assertThat(landing.scan().drift())
                .extracting(Departure::found, Departure::example, Departure::evidence)
                .containsExactly(tuple("Float64", "b.csv", new Evidence(3, "pending")));
    }
}
