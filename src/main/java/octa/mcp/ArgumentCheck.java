package octa.mcp;

import io.quarkiverse.mcp.server.ToolCallException;
import io.quarkiverse.mcp.server.ToolInputGuardrail;
import io.quarkiverse.mcp.server.ToolManager.ToolArgument;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import octa.error.OctaException;
import org.jspecify.annotations.Nullable;

/** Holds a call's arguments to the tool's declaration. The extension would take 1.7 as 1, and ignore a misspelt name. */
@Singleton
public final class ArgumentCheck implements ToolInputGuardrail {
    /** Longer than any path. An answer repeats its arguments, so they must be small. */
    private static final int LONGEST_TEXT = 32_768;

    @Override
    public void apply(ToolInputContext context) {
        JsonObject given = Objects.requireNonNullElseGet(context.getArguments(), JsonObject::new);
        List<String> names =
                context.getTool().arguments().stream().map(ToolArgument::name).toList();
        for (String name : given.fieldNames()) {
            if (!names.contains(name)) {
                throw ToolCall.failure(new OctaException(
                        "unknown argument " + name + "; the arguments are " + String.join(", ", names)));
            }
        }
        for (ToolArgument argument : context.getTool().arguments()) {
            Object value = given.getValue(argument.name());
            Kind kind = Kind.of(argument);
            if (value == null ? argument.required() : !kind.accepts(value)) {
                throw new ToolCallException("argument " + argument.name() + (value == null ? " is required, and" : "")
                        + " must be " + kind.words);
            }
            if (isTooLong(value)) {
                throw new ToolCallException(
                        "argument " + argument.name() + " holds a string of more than " + LONGEST_TEXT + " characters");
            }
        }
    }

    private static boolean isTooLong(@Nullable Object value) {
        return value instanceof JsonArray items
                ? items.stream().anyMatch(ArgumentCheck::isTooLong)
                : value instanceof String text && text.length() > LONGEST_TEXT;
    }

    private enum Kind {
        TEXT("a string"),
        FLAG("true or false"),
        COUNT("a whole number from 0 to " + Integer.MAX_VALUE),
        NUMBER("a number"),
        TEXTS("an array of strings");

        private final String words;

        Kind(String words) {
            this.words = words;
        }

        static Kind of(ToolArgument argument) {
            return switch (argument.type().getTypeName()) {
                case "java.lang.String" -> TEXT;
                case "boolean", "java.lang.Boolean" -> FLAG;
                case "int", "java.lang.Integer" -> COUNT;
                case "java.lang.Double" -> NUMBER;
                case "java.util.List<java.lang.String>" -> TEXTS;
                default -> throw new IllegalStateException("no check for " + argument.type());
            };
        }

        boolean accepts(Object value) {
            return switch (this) {
                case TEXT -> value instanceof String;
                case FLAG -> value instanceof Boolean;
                case COUNT ->
                    value instanceof Number number
                            && number.intValue() >= 0
                            && number.doubleValue() == number.intValue();
                case NUMBER -> value instanceof Number;
                case TEXTS -> value instanceof JsonArray items && items.stream().allMatch(String.class::isInstance);
            };
        }
    }
}
