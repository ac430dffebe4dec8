package octa.storage.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import octa.config.Environment;
import octa.error.OctaException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocationTest {
    private static Location parse(String text) {
        return Location.parse(text, new Environment(Map.of("HOME", "/home/ada")));
    }

    @Test
    void theTextAfterTheBucketIsLiteral() {
        assertThat(parse("s3://bucket/a b+c%20#d?e//f@g:h/"))
                .isEqualTo(new Location("s3", null, "bucket", Location.NO_PORT, "a b+c%20#d?e//f@g:h"));
    }

    @Test
    void aUserAndAPortAreKeptApartFromTheHost() {
        assertThat(parse("SFTP://ada@corp@[::1]:2222/~/x@y"))
                .isEqualTo(new Location("sftp", "ada@corp", "[::1]", 2222, "~/x@y"));
        assertThat(parse("sftp://host:22/a@b").path()).isEqualTo("a@b");
        assertThat(parse("sftp://ada@host:22/a@b").port()).isEqualTo(22);
    }

    @ParameterizedTest
    @CsvSource({"~,/home/ada", "~/x/,/home/ada/x", "file:///a%20b,/a%20b", "file://localhost/a,/a", "/a/./b,/a/b"})
    void localSpellingsGiveAnAbsolutePath(String text, String path) {
        assertThat(parse(text)).hasToString(path);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sftp://u:hunter2@h/x",
                "s3://id:hunter2/x+y@bucket",
                "davs://a@b:hunter2@h",
                "sftp://u:hunter2@@h"
            })
    void aPasswordIsRefusedAndNotEchoed(String text) {
        assertThatThrownBy(() -> parse(text)).hasMessageContaining("password").hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "s3://",
                "s3:///x",
                "s3://@b",
                "sftp://h:0/x",
                "sftp://h:99999",
                "sftp://h:x",
                "file://a",
                "a\0b"
            })
    void nonsenseIsRefused(String text) {
        assertThatThrownBy(() -> parse(text)).isInstanceOf(OctaException.class);
    }
}
