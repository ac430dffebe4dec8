package octa.compare.side;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import octa.storage.TestStorage;
import octa.storage.model.Location;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabelsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /data/monday /data/tuesday/                  | monday tuesday
            /data/exports s3://acme-data/exports/        | data/exports acme-data/exports
            /a/x/out /b/x/out /c/other                   | a/x/out b/x/out other
            /data/out /old/data/out                      | data/out old/data/out
            s3://bucket /data/./in/..                    | bucket data
            s3://old@b/x s3://new@b/x                    | old@b/x new@b/x
            s3://b/x s3://new@b/x                        | b/x new@b/x
            sftp://ada@h:22/x sftp://ada@h:23/x          | ada@h:22/x ada@h:23/x
            s3://b/x gs://b/x /b/x                       | s3://b/x gs://b/x file:///b/x
            / /x                                         | / x
            """)
    void labelsTakeOnPartsUntilTheyDiffer(String locations, String labels) {
        assertThat(Labels.of(Stream.of(locations.split(" "))
                        .map(text -> Location.parse(text, TestStorage.EMPTY))
                        .toList()))
                .containsExactly(labels.split(" "));
    }
}
