package octa;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.reflect.ClassPath;
import java.io.IOException;
import java.io.Reader;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The image builder passes over a name that does not exist, and the binary then fails where the entry was needed. */
class NativeSettingsTest {
    private static final Path SETTINGS = Path.of("src/main/resources/META-INF/native-image");
    private static final Pattern NAMES = Pattern.compile("(?:--initialize-at-\\w+-time|ExcludeServices)=(\\S+)");
    private static final Pattern EXCLUSION = Pattern.compile("--exclude-config,([^,]+),([^,]+)");

    @Test
    void everyClassFieldAndMethodExists() throws Exception {
        for (JsonNode entry : entries("(reflect|jni)-config.json", "")) {
            Class<?> type = load(entry.get("name"));
            for (JsonNode field : entry.path("fields")) {
                assertThat(type.getDeclaredFields())
                        .as(type.getName())
                        .extracting(Field::getName)
                        .contains(field.get("name").asText());
            }
            for (JsonNode method : entry.path("methods")) {
                String name = method.get("name").asText();
                boolean constructor = name.equals("<init>");
                Executable[] declared = constructor ? type.getDeclaredConstructors() : type.getDeclaredMethods();
                assertThat(Stream.of(declared)
                                .filter(candidate ->
                                        constructor || candidate.getName().equals(name))
                                .map(candidate -> Stream.of(candidate.getParameterTypes())
                                        .map(Class::getTypeName)
                                        .toList()))
                        .as(type.getName() + "." + name)
                        .contains(method.get("parameterTypes")
                                .valueStream()
                                .map(JsonNode::asText)
                                .toList());
            }
        }
    }

    @Test
    void everyProxyIsOfInterfaces() throws Exception {
        for (JsonNode entry : entries("proxy-config.json", "")) {
            for (JsonNode name : entry.get("interfaces")) {
                assertThat(load(name)).isInterface();
            }
        }
    }

    @Test
    void everyResourceAndPackageExists() throws IOException {
        List<String> present =
                resources().map(ClassPath.ResourceInfo::getResourceName).toList();
        List<String> patterns = new ArrayList<>(resourcePatterns());
        for (Path file : files("native-image.properties")) {
            NAMES.matcher(property(file, "Args"))
                    .results()
                    .flatMap(option -> Stream.of(option.group(1).split(",")))
                    .forEach(name -> patterns.add(Pattern.quote(name.replace('.', '/')) + "(/.*)?\\.class"));
        }
        assertThat(patterns)
                .filteredOn(pattern ->
                        present.stream().noneMatch(Pattern.compile(pattern).asMatchPredicate()))
                .isEmpty();
    }

    @Test
    void everyExclusionMatchesAHintOfALibrary() throws IOException {
        String arguments = property(
                Path.of("src/main/resources/application.properties"), "quarkus.native.additional-build-args-append");
        List<String> hints = resources()
                .filter(resource -> resource.getResourceName().startsWith("META-INF/native-image/"))
                .map(resource -> resource.url().toString())
                .toList();
        assertThat(EXCLUSION
                        .matcher(arguments)
                        .results()
                        .map(match -> Pattern.compile(match.group(1) + "[^/]*!/" + match.group(2))))
                .isNotEmpty()
                .allSatisfy(exclusion -> assertThat(hints).anyMatch(exclusion.asPredicate()));
    }

    @Test
    void everyResourceOfOctaIsIncluded() throws IOException {
        Path root = Path.of("src/main/resources");
        List<String> patterns = resourcePatterns();
        try (Stream<Path> files = Files.walk(root)) {
            assertThat(files.filter(Files::isRegularFile)
                            .map(file -> root.relativize(file).toString().replace('\\', '/'))
                            .filter(name -> !name.startsWith("META-INF/")))
                    .isNotEmpty()
                    .allMatch(name -> patterns.stream().anyMatch(name::matches));
        }
    }

    private static Stream<ClassPath.ResourceInfo> resources() throws IOException {
        return ClassPath.from(NativeSettingsTest.class.getClassLoader()).getResources().stream();
    }

    private static String property(Path file, String key) throws IOException {
        var properties = new Properties();
        try (Reader in = Files.newBufferedReader(file)) {
            properties.load(in);
        }
        return properties.getProperty(key);
    }

    private static List<String> resourcePatterns() throws IOException {
        return entries("resource-config.json", "/resources/includes").stream()
                .map(entry -> entry.get("pattern").asText())
                .toList();
    }

    private static Class<?> load(JsonNode name) throws ClassNotFoundException {
        return Class.forName(name.asText(), false, NativeSettingsTest.class.getClassLoader());
    }

    private static List<JsonNode> entries(String fileName, String pointer) throws IOException {
        List<JsonNode> entries = new ArrayList<>();
        for (Path file : files(fileName)) {
            new ObjectMapper().readTree(file.toFile()).at(pointer).forEach(entries::add);
        }
        assertThat(entries).isNotEmpty();
        return entries;
    }

    private static List<Path> files(String name) throws IOException {
        try (Stream<Path> files = Files.walk(SETTINGS)) {
            return files.filter(file -> file.getFileName().toString().matches(name))
                    .toList();
        }
    }
}
