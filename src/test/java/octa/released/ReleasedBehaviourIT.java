package octa.released;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import octa.McpSession;
import octa.Octa;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Replays calls that were recorded from a release. New fields may appear in an answer, and none may change. A call that
 * has no answer in the file fails and prints its answer, which is how the calls of a new release are recorded.
 */
class ReleasedBehaviourIT {
    private static final Path RESOURCES = Octa.CHECKOUT.resolve("src/test/resources");
    private static final Path RELEASE = RESOURCES.resolve("released/7eec316");
    private static final ObjectMapper JSON =
            new ObjectMapper().setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);

    /** Sentences for people, and the time of the run. They must still be there, but may be worded anew. */
    private static final Set<String> FREE_TEXT = Set.of("message", "reason", "description", "created");

    /** Lists that may gain members. */
    private static final Set<String> GROWING = Set.of("warnings", "tools");

    /** A line of bash, or an MCP tool with its arguments, and the recorded answer. */
    record Call(String shell, String tool, JsonNode arguments, JsonNode answer) {}

    @TempDir
    static Path root;

    private static Octa octa;
    private static McpSession server;

    @BeforeAll
    static void makeTheFiles() throws IOException {
        octa = Octa.in(root).with("TZ", "UTC").with("RESOURCES", RESOURCES.toString());
        Octa.Result made = octa.shell("source \"$RESOURCES/released/7eec316/setup.sh\"");
        assertThat(made.exit()).as(made.stderr()).isZero();
        server = new McpSession(octa);
    }

    @AfterAll
    static void stopTheServer() throws IOException {
        server.close();
    }

    @TestFactory
    Stream<DynamicTest> everyRecordedCallGivesItsAnswer() throws IOException {
        List<Call> calls = JSON.readValue(RELEASE.resolve("calls.json").toFile(), new TypeReference<>() {});
        return calls.stream()
                .map(call -> DynamicTest.dynamicTest(
                        call.shell() != null ? call.shell() : call.tool() + " " + call.arguments(), () -> {
                            String text = answerTo(call).toString();
                            JsonNode answer =
                                    JSON.readTree(text.replace(root.toRealPath().toString(), "/ROOT"));
                            assertThat(call.answer())
                                    .as("to record: %s", answer)
                                    .isNotNull();
                            assertThat(changes("", "", call.answer(), answer)).isEmpty();
                        }));
    }

    private static JsonNode answerTo(Call call) throws IOException {
        ObjectNode answer = JSON.createObjectNode();
        if (call.shell() != null) {
            Octa.Result result = octa.shell(call.shell());
            answer.put("exit", result.exit());
            if (!result.stdout().startsWith("{") && !result.stdout().startsWith("[")) {
                return answer.put("stdout", result.stdout());
            }
            List<JsonNode> values = JSON.readerFor(JsonNode.class)
                    .<JsonNode>readValues(JSON.createParser(result.stdout()))
                    .readAll();
            answer.putArray("json").addAll(values);
            return answer;
        }
        JsonNode result = server.await(
                        server.start(call.tool(), call.arguments().toString()))
                .path("result");
        answer.put("isError", result.path("isError").asBoolean());
        return result.has("structuredContent") ? answer.set("payload", result.get("structuredContent")) : answer;
    }

    /** Each place where {@code now} no longer says what {@code then} said. */
    private static List<String> changes(String path, String name, JsonNode then, JsonNode now) {
        List<String> changes = new ArrayList<>();
        if (then.isObject() && now.isObject()) {
            then.forEachEntry((key, value) -> changes.addAll(changes(path + "/" + key, key, value, now.path(key))));
        } else if (then.isArray() && GROWING.contains(name)) {
            for (JsonNode member : then) {
                if (now.valueStream()
                        .noneMatch(other -> changes(path, "", member, other).isEmpty())) {
                    changes.add(path + " lacks " + member);
                }
            }
        } else if (then.isArray() && now.isArray() && then.size() == now.size()) {
            for (int i = 0; i < then.size(); i++) {
                changes.addAll(changes(path + "/" + i, "", then.get(i), now.get(i)));
            }
        } else if (!then.equals(now) && !(FREE_TEXT.contains(name) && then.isTextual() && now.isTextual())) {
            changes.add(path + " was " + then + ", and is " + now);
        }
        return changes;
    }
}
