package octa.data.rule;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rules as the user typed them. */
public record Statements(Map<Rule, List<String>> typed) {
    public static final Statements NONE = new Statements(Map.of());

    /** The same with more values for one rule. */
    public Statements plus(Rule rule, @Nullable List<String> values) {
        if (values == null || values.isEmpty()) {
            return this;
        }
        Map<Rule, List<String>> all = new EnumMap<>(Rule.class);
        all.putAll(typed);
        all.put(rule, Stream.concat(get(rule).stream(), values.stream()).toList());
        return new Statements(all);
    }

    public Statements plus(Rule rule, @Nullable String value) {
        return value == null ? this : plus(rule, List.of(value));
    }

    public Statements plus(Rule rule, boolean stated) {
        return stated ? plus(rule, "true") : this;
    }

    /** Adds later statements. Their key replaces this one, and so does their word on a column that both name. */
    Statements then(Statements later) {
        Map<Rule, List<String>> kept = new HashMap<>(typed);
        if (later.typed.containsKey(Rule.KEY)) {
            kept.remove(Rule.KEY);
        }
        var all = new Statements(kept);
        for (var more : later.typed.entrySet()) {
            all = all.plus(more.getKey(), more.getValue());
        }
        return all;
    }

    List<String> get(Rule rule) {
        return typed.getOrDefault(rule, List.of());
    }
}
