package octa;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs the packaged application as a user would, with no credentials or settings but those that a test gives it. The
 * property {@code octa.command} names another build to run, such as the launcher or the native binary.
 */
public record Octa(Path directory, Map<String, String> variables) {
    public static final Path CHECKOUT = Path.of("").toAbsolutePath();

    private static final ObjectMapper JSON = new ObjectMapper();

    public record Result(int exit, String stdout, String stderr) {
        public JsonNode json() {
            try {
                return JSON.readTree(stdout);
            } catch (IOException e) {
                throw new AssertionError("not JSON: " + this, e);
            }
        }

        /** Asserts that the run failed as every failure must, and returns its one line. */
        public String failure() {
            assertThat(exit).as("%s", this).isEqualTo(2);
            assertThat(stdout()).isEmpty();
            assertThat(stderr).hasLineCount(1).startsWith("octa: ").doesNotContain("Exception", "java.", "bug in octa");
            return stderr.strip();
        }
    }

    /** The directory is the working directory and the home; its {@code .config/octa} is the config folder. */
    public static Octa in(Path directory) {
        return new Octa(
                directory,
                Map.of(
                        "PATH", System.getenv("PATH"),
                        "JAVA_HOME", System.getProperty("java.home"),
                        "HOME", directory.toString(),
                        "OCTA_CONFIG_DIR", directory.resolve(".config/octa").toString(),
                        "AWS_EC2_METADATA_DISABLED", "true",
                        "NO_GCE_CHECK", "true"));
    }

    public Octa with(String variable, String value) {
        return with(Map.of(variable, value));
    }

    public Octa with(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(variables);
        all.putAll(more);
        return new Octa(directory, all);
    }

    public static List<String> command(String... args) {
        String other = System.getProperty("octa.command");
        List<String> program = other != null
                ? List.of(CHECKOUT.resolve(other).toString())
                : List.of(
                        "bash",
                        "-c",
                        "source \"$0/scripts/lib/launch.sh\"; launch \"$JAVA_HOME/bin/java\" \"$0/target\" \"$@\"",
                        CHECKOUT.toString());
        return Stream.concat(program.stream(), Stream.of(args)).toList();
    }

    public ProcessBuilder process(List<String> command) {
        var builder = new ProcessBuilder(command).directory(directory.toFile());
        builder.environment().clear();
        builder.environment().putAll(variables);
        return builder;
    }

    public Result run(String... args) {
        return finish(process(command(args)));
    }

    /** Every long option that the help of octa, or of one of its actions, names. */
    public List<String> options() {
        String help = run("--help").stdout();
        Stream<String> actions =
                Pattern.compile("(?m)^  (--[a-z-]+) ").matcher(help).results().map(row -> row.group(1));
        return Stream.concat(
                        Stream.of(help),
                        actions.map(action -> run(action, "--help").stdout()))
                .flatMap(text ->
                        Pattern.compile("--[a-z][a-z0-9-]+").matcher(text).results())
                .map(MatchResult::group)
                .distinct()
                .toList();
    }

    /** Runs a line of bash, in which {@code octa} is the application. */
    public Result shell(String script) {
        List<String> command = new ArrayList<>(
                List.of("bash", "-c", "app=(\"$@\"); octa() { \"${app[@]}\" \"$@\"; }\n" + script, "bash"));
        command.addAll(command());
        return finish(process(command));
    }

    private static Result finish(ProcessBuilder builder) {
        try {
            Process process = builder.start();
            try (ExecutorService readers = Executors.newCachedThreadPool()) {
                try {
                    process.getOutputStream().close();
                    Future<byte[]> stdout = readers.submit(process.getInputStream()::readAllBytes);
                    Future<byte[]> stderr = readers.submit(process.getErrorStream()::readAllBytes);
                    assertThat(process.waitFor(2, TimeUnit.MINUTES))
                            .as("octa ends")
                            .isTrue();
                    return new Result(
                            process.exitValue(), new String(stdout.get(), UTF_8), new String(stderr.get(), UTF_8));
                } finally {
                    process.descendants().forEach(ProcessHandle::destroyForcibly);
                    process.destroyForcibly();
                }
            }
        } catch (IOException | InterruptedException | ExecutionException e) {
            throw new AssertionError(e);
        }
    }
}
