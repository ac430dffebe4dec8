package octa.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
@TestProfile(InQuarkus.Profile.class)
class UsageQuarkusTest {
    @Inject
    InQuarkus octa;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a b                                             | say what to do
            --compare-folders a                             | two or more folders
            --compare-folders a nowhere                     | nowhere: no such file or folder
            --compare-folders a b --mcp                     | one action
            --compare-folders a b --overwrite               | --overwrite does not belong to --compare-folders
            --mcp --limit 3                                 | --limit does not belong to --mcp
            --mcp --mcp-allow a                             | needs --mcp-sandbox
            --compare-folder a b                            | did you mean --compare-folders
            --compare-folders a b --json                    | did you mean -f json?
            --compare-folders a b --checksum                | did you mean --use-checksums?
            --compare-folders a b -f xml                    | --format is 'xml'
            --compare-folders a b --limit -1                | --limit
            --compare-folders a b --jobs                    | --jobs needs a value
            --compare-folders a b --status same,equal       | unknown status 'equal'
            --snapshot a                                    | needs --output
            """)
    void aMistakeIsOneLine(String args, String message) {
        String[] words = Stream.of(args.split(" "))
                .map(word -> word.equals("a") ? "examples/monday" : word.equals("b") ? "examples/tuesday" : word)
                .toArray(String[]::new);
        assertThat(octa.run(words).failure()).contains(message);
    }
}
