package octa.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import octa.error.OctaException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @TempDir
    Path folder;

    private Settings load(String file, String... variables) throws IOException {
        Files.writeString(folder.resolve("application.properties"), file);
        Map<String, String> environment = new HashMap<>(Map.of("OCTA_CONFIG_DIR", folder.toString()));
        for (int i = 0; i < variables.length; i += 2) {
            environment.put(variables[i], variables[i + 1]);
        }
        return TestSettings.load(new Environment(environment));
    }

    @Test
    void theDefaultsAreThoseOfTheManual() throws IOException {
        Settings settings = load("");
        assertThat(settings).extracting(Settings::maxFiles, Settings::maxDepth).containsExactly(100_000, 8);
        assertThat(settings.mcp())
                .extracting(
                        Settings.Mcp::rowLimit,
                        Settings.Mcp::responseByteBudget,
                        Settings.Mcp::cellByteCap,
                        Settings.Mcp::readOnly)
                .containsExactly(1000, 50_000, 8192, false);
        assertThat(settings.network())
                .extracting(Settings.Network::timeout, Settings.Network::retries, Settings.Network::patience)
                .containsExactly(Duration.ofSeconds(30), 3, Duration.ofMinutes(2));
    }

    @Test
    void everySettingHasARuleThatItsDefaultKeeps() throws IOException {
        var defaults = new Properties();
        defaults.load(new StringReader(Files.readString(Path.of("src/main/resources/application.properties"))));
        assertThat(defaults.stringPropertyNames().stream().filter(key -> key.startsWith("octa.")))
                .containsExactlyInAnyOrderElementsOf(SettingRules.BY_KEY.keySet())
                .allSatisfy(key -> assertThat(SettingRules.BY_KEY.get(key).check(defaults.getProperty(key)))
                        .isPresent());
    }

    @Test
    void theEnvironmentBeatsTheFileWhichBeatsTheDefaults() throws IOException {
        Settings settings = load(
                "\uFEFFocta.compare.max-files=5\r\nocta.network.timeout = 250ms \r\n", "OCTA_COMPARE_MAX_FILES", "7");
        assertThat(settings.maxFiles()).isEqualTo(7);
        assertThat(settings.network().timeout()).isEqualTo(Duration.ofMillis(250));
    }

    @ParameterizedTest
    @CsvSource({
        "octa.compare.max-files, 0", "octa.compare.max-files, many", "octa.mcp.row-limit, -1",
                "octa.mcp.read-only, maybe",
        "octa.network.timeout, 0s", "octa.network.timeout, soon", "octa.network.retries, 99999999999",
                "octa.compare.maxfiles, 5"
    })
    void aBadValueOrKeyIsNamed(String key, String value) {
        assertThatThrownBy(() -> load(key + "=" + value))
                .isInstanceOf(OctaException.class)
                .hasMessageContaining(key);
    }

    @Test
    void theConfigFolderFollowsTheVariablesInOrder() {
        assertThat(new Environment(Map.of("OCTA_CONFIG_DIR", "/o", "XDG_CONFIG_HOME", "/x")).configFolder())
                .isEqualTo(Path.of("/o"));
        assertThat(new Environment(Map.of("OCTA_CONFIG_DIR", "", "XDG_CONFIG_HOME", "/x")).configFolder())
                .isEqualTo(Path.of("/x/octa"));
        assertThat(new Environment(Map.of("HOME", "/h")).configFolder().toString())
                .startsWith("/h/")
                .endsWith("/octa");
    }
}
