package octa.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import octa.data.model.DataResult;
import octa.table.DataFile;
import org.apache.parquet.example.data.simple.NanoTime;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a writer keeps in a file's metadata is part of the values. */
class WriterNotesTest {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    @TempDir
    private Path folder;

    /** The Julian 1 January 1000 is the Gregorian 6 January. Before 1883, Los Angeles kept local mean time. */
    @ParameterizedTest
    @CsvSource(textBlock = """
        int64, legacyDateTime, UTC,                 1000-01-06T00:00:00Z, 1000-01-01T00:00:00Z
        int64, legacyDateTime, America/Los_Angeles, 1850-01-01T08:00:00Z, 1850-01-01T07:52:58Z
        int64, legacyDateTime, UTC,                 1950-01-06T00:00:00Z, 1950-01-06T00:00:00Z
        int64, legacyINT96,    UTC,                 1000-01-06T00:00:00Z, 1000-01-06T00:00:00Z
        int96, legacyINT96,    UTC,                 1000-01-06T00:00:00Z, 1000-01-01T00:00:00Z
        int96, legacyDateTime, UTC,                 1000-01-06T00:00:00Z, 1000-01-06T00:00:00Z
        """)
    void sparksOldTimestampsAreRebasedByTheMarkOfTheirType(
            String type, String mark, String zone, Instant stored, Instant meant) throws IOException {
        Map<String, String> metadata = Map.of(
                "org.apache.spark.version", "3.5.1", "org.apache.spark." + mark, "", "org.apache.spark.timeZone", zone);
        Path legacy = timestamp("legacy", type, metadata, stored);

        assertThat(Comparisons.of(legacy, timestamp("meant", "int64", Map.of(), meant))
                        .run()
                        .sameData())
                .isTrue();
        assertThat(Comparisons.of(legacy, timestamp("stored", "int64", Map.of(), stored))
                        .run()
                        .differs())
                .isEqualTo(!stored.equals(meant));
    }

    /** pyarrow and pandas wrote these. Both kinds of period count 600 and 601, and both branches hold an amount of 5. */
    @ParameterizedTest
    @CsvSource(textBlock = """
        months.parquet, months.arrow,       true
        months.parquet, days.parquet,       false
        bool8.arrow,    booleans.arrow,     true
        credit.arrow,   debit.arrow,        false
        credit.arrow,   dense-credit.arrow, true
        """)
    void aPeriodsFrequencyAndAUnionsBranchCountButNotHowBooleansAreStored(String older, String newer, boolean same) {
        Path samples = Path.of("src/test/resources/octa/data").toAbsolutePath();
        DataResult result =
                Comparisons.of(samples.resolve(older), samples.resolve(newer)).run();

        assertThat(result.complete()).isTrue();
        assertThat(result.sameData()).isEqualTo(same);
    }

    private Path timestamp(String name, String type, Map<String, String> metadata, Instant at) throws IOException {
        Path file = folder.resolve(name + ".parquet");
        if (type.equals("int64")) {
            return DataFile.write(
                    file, "required int64 v (TIMESTAMP(MILLIS,true));", metadata, List.of(at.toEpochMilli()));
        }
        LocalDateTime utc = LocalDateTime.ofInstant(at, ZoneOffset.UTC);
        var time = new NanoTime(
                (int) (utc.toLocalDate().toEpochDay() + JULIAN_DAY_OF_1970),
                utc.toLocalTime().toNanoOfDay());
        return DataFile.write(file, "required int96 v;", metadata, List.of(time));
    }
}
