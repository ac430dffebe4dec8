package octa.format.infer;

import static octa.format.text.Texts.column;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import octa.format.text.Texts;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InferenceTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            true|FALSE|False -> Boolean
            0|1 -> Int64
            -9223372036854775808|9223372036854775807|+5|-0 -> Int64
            1,234,567|12 -> Int64
            1.200.000.000|5 -> Int64
            1|2.5 -> Float64
            1.0 -> Float64
            .5|5.|-0.001|1e5|1.5E-07 -> Float64
            NaN|-inf|Infinity|1 -> Float64
            0,5|1.234,5 -> Float64
            0,123 -> Float64
            2024-02-29|2026-1-5 -> Date32
            01/02/2026|13/02/2026 -> Date32
            14-10-2026 -> Date32
            14 Oct 2026|Sept. 3, 2026|1-may-26 -> Date32
            09:30|23:59:59.123456|9:30 PM -> Time64(Microsecond)
            2026-10-14T09:30:00.123456789|2026-10-14 09:30|2026-10-15 -> Timestamp(Microsecond, None)
            10/14/2026 9:30:00 AM -> Timestamp(Microsecond, None)
            2026-10-14T09:30:00Z|2026-10-14 09:30:00+02|2026-10-15 -> Timestamp(Microsecond, Some("UTC"))
            2026-10-14 09:30 -0530|2026-10-14 09:30:00 UTC -> Timestamp(Microsecond, Some("UTC"))
            | -> Null
            10001|00501 -> Utf8
            1.5|01.5 -> Utf8
            9223372036854775808 -> Utf8
            -9223372036854775809 -> Utf8
            1.5|123456789012345678901234 -> Utf8
            12E345 -> Utf8
            1.5|2,5 -> Utf8
            1,2,3 -> Utf8
            1,2345.5 -> Utf8
            192.168.100.200 -> Utf8
            1.2.10 -> Utf8
            +47 123 456 -> Utf8
            +15550100001 -> Utf8
            2026.1.5 -> Utf8
            06-26-26|07-01-26 -> Date32
            true|1 -> Utf8
            yes|no -> Utf8
            1|NA -> Utf8
            -|.|+ -> Utf8
            2026-02-29 -> Utf8
            2026-13-01 -> Utf8
            13/02/2026|02/13/2026 -> Utf8
            2026-10-14|14.10.2026 -> Utf8
            2026-10-14|09:30 -> Utf8
            24:30 -> Utf8
            09:60:00 -> Utf8
            2026-10-14 24:00:00 -> Utf8
            2026-10-145 -> Utf8
            2026-1x-14 -> Utf8
            2026-10-14T09:30:00Z|2026-10-14T09:30:00 -> Utf8
            May -> Utf8
            """)
    void aColumnHasTheNarrowestTypeThatFitsEveryValueInAnyOrder(String values, String type) throws IOException {
        String[] cells = values.split("\\|", -1);
        assertThat(Texts.describe(column(cells))).isEqualTo("v: " + type);
        Collections.reverse(Arrays.asList(cells));
        assertThat(Texts.describe(column(cells))).isEqualTo("v: " + type);
    }
}
