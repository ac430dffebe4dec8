package octa.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import octa.error.OctaException;
import octa.run.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocationHintsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            s3:exports/2026                                         | s3://exports/2026
            s3a://exports/2026                                      | s3://exports/2026
            gcs:exports                                             | gs://exports
            ann@box:/srv/data                                       | sftp://ann@box/srv/data
            ann@box:data                                            | sftp://ann@box/~/data
            abfss://lake@acme.dfs.core.windows.net/raw              | az://lake/raw with AZURE_STORAGE_ACCOUNT=acme
            https://acme.blob.core.windows.net/lake/raw?sig=SECRET  | az://lake/raw with AZURE_STORAGE_ACCOUNT=acme
            https://exports.s3.eu-west-1.amazonaws.com/a%20b        | s3://exports/a b
            https://s3.amazonaws.com/exports                        | s3://exports
            https://storage.googleapis.com/exports/2026             | gs://exports/2026
            """)
    void anotherToolsSpellingGetsTheOneThatWorks(String typed, String spelling) {
        assertThatThrownBy(() -> TestStorage.local().open(typed, TestStorage.ANYWHERE, new Run()))
                .isInstanceOf(OctaException.class)
                .hasMessageEndingWith("; write " + spelling)
                .hasMessageNotContaining("SECRET");
    }

    @Test
    void anOrdinaryPathGetsNoHint() {
        assertThat(LocationHints.remedy("/data/s3:old")).isEmpty();
        assertThat(LocationHints.remedy("2026-10-14T09:12")).isEmpty();
    }
}
