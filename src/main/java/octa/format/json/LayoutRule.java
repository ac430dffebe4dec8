package octa.format.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import octa.format.Loading.JsonLayout;
import octa.format.text.MemoryBudget;

/** The reasons why a file of one JSON object is a table, and not one record. Each {@link JsonLayout} has an example. */
enum LayoutRule {
    /** Its keys are pandas' three, or two where the index was left out. */
    SPLIT(JsonLayout.SPLIT) {
        @Override
        boolean holds(Outline object) {
            return object.keys().getFirst().equals("columns")
                    && object.keys().size() > 1
                    && object.members().entrySet().stream()
                            .allMatch(
                                    member -> Set.of("columns", "index", "data").contains(member.getKey()));
        }
    },

    /** A schema of fields, and then the data. */
    TABLE(JsonLayout.TABLE) {
        @Override
        boolean holds(Outline object) {
            return object.keys().equals(List.of("schema", "data"))
                    && object.first().contains("fields");
        }
    },

    /** Each member has the same keys. They are a row index, and the object's own are not. */
    BY_COLUMN(JsonLayout.BY_COLUMN) {
        @Override
        boolean holds(Outline object) {
            return object.holdsOnlyObjects()
                    && areIds(object.first())
                    && (!areIds(object.keys())
                            || (object.first().contains("0") && !object.keys().contains("0")))
                    && object.members().values().stream()
                            .allMatch(keys -> keys.size() <= object.first().size()
                                    && keys.equals(object.first().subList(0, keys.size())));
        }
    },

    /** The members are objects that share a key, and their own keys are ids, or too many to be names. */
    KEYED(JsonLayout.KEYED) {
        @Override
        boolean holds(Outline object) {
            return object.holdsOnlyObjects()
                    && (areIds(object.keys()) || object.keys().size() >= MANY_KEYS)
                    && object.members().values().stream()
                            .allMatch(keys -> keys.isEmpty() || keys.stream().anyMatch(object.first()::contains));
        }
    };

    private static final int MANY_KEYS = 20;
    /** A number, or anything with two digits: "7" or "t01", but not "line2". */
    private static final Pattern ID = Pattern.compile("\\d|.*\\d.*\\d.*");

    /** What the head shows of the object: its keys, and the keys of each member that is an object. */
    record Outline(Map<String, List<String>> members, boolean onlyObjects) {
        List<String> keys() {
            return List.copyOf(members.keySet());
        }

        List<String> first() {
            return members.values().iterator().next();
        }

        boolean holdsOnlyObjects() {
            return onlyObjects && !first().isEmpty();
        }
    }

    private final JsonLayout layout;

    LayoutRule(JsonLayout layout) {
        this.layout = layout;
    }

    abstract boolean holds(Outline object);

    /** Three or more short ids, such as u1, u2 and u3, count too. */
    private static boolean areIds(List<String> keys) {
        return keys.stream().allMatch(key -> ID.matcher(key).matches() || (keys.size() > 2 && key.matches(".?\\d")));
    }

    /** The layout that the head of a file which starts with an object shows. */
    static JsonLayout find(byte[] head, MemoryBudget budget) throws IOException {
        Map<String, List<String>> members = new LinkedHashMap<>();
        boolean onlyObjects = true;
        try (var tokens = new JsonTokens(new ByteArrayInputStream(head), budget)) {
            var parser = tokens.parser;
            parser.nextToken();
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                List<String> inner = new ArrayList<>();
                members.put(key, inner);
                boolean object = parser.nextToken() == JsonToken.START_OBJECT;
                onlyObjects &= object;
                for (String name = object ? parser.nextFieldName() : null;
                        name != null;
                        name = parser.nextFieldName()) {
                    inner.add(name);
                    parser.nextToken();
                    parser.skipChildren();
                }
                parser.skipChildren();
            }
            if (parser.nextToken() != null) {
                return JsonLayout.LINES;
            }
        } catch (JsonProcessingException _) {
            // The head ends here, or the file is broken, which reading it will show.
        }
        var outline = new Outline(members, onlyObjects);
        return Stream.of(values())
                .filter(rule -> !members.isEmpty() && rule.holds(outline))
                .map(rule -> rule.layout)
                .findFirst()
                .orElse(JsonLayout.LINES);
    }
}
