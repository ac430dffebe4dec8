package octa.mcp.stdio;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkiverse.mcp.server.JsonRpcErrorCodes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;

/**
 * Passes well-formed messages to the extension and answers the others itself. The extension stops reading for good
 * after one malformed line, and leaves some misshapen requests unanswered.
 */
final class Gate {
    private static final int LONGEST_LINE = 8 << 20;
    private static final int LONGEST_NAME = 200;
    private static final Duration HANDSHAKE = Duration.ofSeconds(30);

    private final ObjectMapper json;
    private final Inbox inbox;
    private final Replies replies;

    Gate(Inbox inbox, Replies replies, ObjectMapper json) {
        this.json = json;
        this.inbox = inbox;
        this.replies = replies;
    }

    /** Returns at the end of the input. */
    void pass(InputStream in) throws InterruptedException {
        var line = new ByteArrayOutputStream();
        try {
            for (int next = in.read(); next >= 0; next = in.read()) {
                if (next == '\n') {
                    take(line.toByteArray());
                    line.reset();
                } else if (line.size() <= LONGEST_LINE) {
                    line.write(next);
                }
            }
        } catch (IOException e) {
            // Input that cannot be read has ended.
        }
        take(line.toByteArray());
    }

    private void take(byte[] line) throws InterruptedException {
        if (line.length > LONGEST_LINE) {
            refuse(NullNode.instance, JsonRpcErrorCodes.INVALID_REQUEST, "the line is longer than 8 MiB");
            return;
        }
        JsonNode message;
        try {
            message =
                    json.reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(line);
        } catch (IOException e) {
            refuse(
                    NullNode.instance,
                    JsonRpcErrorCodes.PARSE_ERROR,
                    "the line is not valid JSON; send one message on each line");
            return;
        }
        if (message.isArray() && !message.isEmpty()) {
            for (JsonNode member : message) {
                take(member);
            }
        } else if (!message.isMissingNode()) {
            take(message);
        }
    }

    private void take(JsonNode message) throws InterruptedException {
        JsonNode given = message.path("id");
        JsonNode id = given.isTextual() || given.isNumber() ? given : NullNode.instance;
        JsonNode params = message.path("params");
        String method = message.path("method").textValue();
        if (method == null && (message.has("result") || message.has("error"))) {
            // octa asks the client nothing, so no response is awaited.
            return;
        }
        if (method == null
                || !"2.0".equals(message.path("jsonrpc").textValue())
                || (id.isNull() && !given.isMissingNode())) {
            refuse(id, JsonRpcErrorCodes.INVALID_REQUEST, "not a JSON-RPC 2.0 request");
        } else if (id.isNull()) {
            notify(method, message);
        } else if (!isWellFormed(method, params)) {
            refuse(
                    id,
                    JsonRpcErrorCodes.INVALID_PARAMS,
                    "params must be an object; for tools/call, with a name and an object of arguments");
        } else if (method.length() + params.path("name").asText().length() > LONGEST_NAME) {
            // The extension would repeat the name in its error.
            refuse(id, JsonRpcErrorCodes.INVALID_PARAMS, "no method or tool has so long a name");
        } else if (method.equals("ping")) {
            // The protocol allows it before the handshake, and it must not queue behind calls.
            replies.println(reply(id).set("result", json.createObjectNode()).toString());
        } else {
            if (method.equals("tools/call")) {
                // To a client, null means not given. The extension fails on it, and on a call without arguments.
                params.withObjectProperty("arguments").removeIf(JsonNode::isNull);
            }
            replies.expect(id.asText());
            inbox.add(message.toString());
            if (method.equals("initialize")) {
                // Messages are handled side by side, and a script sends its first call without waiting.
                replies.awaitAll(HANDSHAKE);
            }
        }
    }

    private void notify(String method, JsonNode message) {
        if (method.equals("notifications/cancelled")) {
            replies.forget(message.path("params").path("requestId").asText());
        }
        // The extension answers any other notification with an error, which the protocol forbids.
        if (method.equals("notifications/cancelled") || method.equals("notifications/initialized")) {
            inbox.add(message.toString());
        }
    }

    private static boolean isWellFormed(String method, JsonNode params) {
        if (method.equals("tools/call")) {
            return params.path("name").isTextual()
                    && isObjectOrAbsent(params.path("arguments"))
                    && isObjectOrAbsent(params.path("_meta"));
        }
        return isObjectOrAbsent(params);
    }

    private static boolean isObjectOrAbsent(JsonNode node) {
        return node.isObject() || node.isMissingNode() || node.isNull();
    }

    private ObjectNode reply(JsonNode id) {
        return json.createObjectNode().put("jsonrpc", "2.0").set("id", id);
    }

    private void refuse(JsonNode id, int code, String message) {
        ObjectNode reply = reply(id);
        reply.putObject("error").put("code", code).put("message", message);
        replies.println(reply.toString());
    }
}
