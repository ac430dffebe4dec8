package octa.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.text.ParseException;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeNamesTest {
    @Provide
    Arbitrary<DataType> types() {
        return AnyType.nested(3);
    }

    @Property(seed = "4", tries = 1000)
    void everyTypeComesBackAsItWasWritten(@ForAll("types") DataType type) throws ParseException {
        assertThat(TypeNames.parse(TypeNames.write(type))).isEqualTo(type);
    }

    @Test
    void ordinaryNamesAreWrittenAsThePayloadShowsThem() throws ParseException {
        String name = "Struct(post code: Utf8, at: List(Timestamp(Second, Some(\"UTC\"))))";
        assertThat(TypeNames.write(TypeNames.parse(name))).isEqualTo(name);
        assertThat(TypeNames.parse(name)).hasToString(name);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            string | unknown name string
            List(Utf8 | expected ')' at character 10
            Decimal128(ten, 2) | expected a number at character 12
            Int64 x | expected the end at character 7
            Time32(Nanosecond) | write Time64(Nanosecond)
            Struct(Utf8) | expected a field
            Timestamp(Second, UTC) | expected None or Some
            Struct("a: Utf8) | expected a closing quote
            """)
    void aMistakeIsNamed(String text, String message) {
        assertThatThrownBy(() -> TypeNames.parse(text))
                .isInstanceOf(ParseException.class)
                .hasMessageContaining(message);
    }

    @Test
    void endlessNestingIsRefusedBeforeTheStackRunsOut() {
        assertThatThrownBy(() -> TypeNames.parse("List(".repeat(100_000))).hasMessageContaining("nested too deeply");
    }
}
