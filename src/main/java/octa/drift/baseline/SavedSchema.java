package octa.drift.baseline;

import static java.util.stream.Collectors.groupingBy;
import static octa.drift.baseline.SavedColumn.orEmpty;
import static octa.drift.baseline.SavedColumn.orNull;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import octa.drift.baseline.SavedColumn.Field;
import octa.drift.column.ColumnRule;
import octa.drift.column.ColumnRules;
import octa.drift.column.ColumnRules.Item;
import octa.drift.model.Baseline;
import octa.drift.model.TextFormat;
import octa.drift.model.TextFormat.Aspect;
import octa.drift.model.TextFormat.Trait;
import octa.schema.Column;
import octa.schema.Schema;
import octa.schema.TypeNames;
import org.jspecify.annotations.Nullable;

/**
 * A saved schema as its JSON has it. A constructor's failure is shown to the user, with the line.
 *
 * @param format the ways in which text may be written, by aspect
 * @param unknown the keys that octa does not know, which {@code --accept} keeps
 */
@RegisterForReflection
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonPropertyOrder({SavedSchemas.MARK, "any_order", "format", "columns"})
record SavedSchema(
        @JsonProperty(SavedSchemas.MARK) int version,
        @JsonProperty("any_order") @Nullable Boolean anyOrder,
        @Nullable Map<String, List<String>> format,
        List<SavedColumn> columns,
        @JsonAnySetter @JsonAnyGetter Map<String, JsonNode> unknown) {
    static final SavedSchema EMPTY = new SavedSchema(SavedSchemas.VERSION, null, null, List.of(), Map.of());

    private static final List<Aspect> OF_FILES = Stream.of(Aspect.values())
            .filter(aspect -> aspect != Aspect.DATE_FORMAT)
            .toList();

    SavedSchema {
        if (columns == null) {
            throw new IllegalArgumentException("there is no \"columns\" list");
        }
    }

    Baseline baseline() {
        List<Item> items = new ArrayList<>();
        Map<Trait, List<String>> ways = new LinkedHashMap<>();
        OF_FILES.forEach(aspect -> ways.put(new Trait(aspect, null), orEmpty(ways().get(aspect.id()))));
        for (SavedColumn column : columns) {
            items.add(new Item(column.name(), column.name(), column.rule()));
            column.nested().forEach((path, field) -> items.add(new Item(column.name(), path, field.rule(true))));
            ways.put(new Trait(Aspect.DATE_FORMAT, column.name()), orEmpty(column.dateFormat()));
        }
        ways.values().removeIf(List::isEmpty);
        return Baseline.saved(
                new Schema(columns.stream().map(SavedColumn::column).toList()),
                new ColumnRules(items, Boolean.TRUE.equals(anyOrder), false),
                new TextFormat(ways));
    }

    /** Each unknown key and where it stands, as in {@code "nulable" of the column id}. */
    List<String> unknownKeys() {
        List<String> keys = new ArrayList<>();
        unknown.keySet().forEach(key -> keys.add('"' + key + '"'));
        ways().keySet().stream()
                .filter(key -> OF_FILES.stream().noneMatch(aspect -> aspect.id().equals(key)))
                .forEach(key -> keys.add('"' + key + "\" of \"format\""));
        for (SavedColumn column : columns) {
            column.unknown().keySet().forEach(key -> keys.add('"' + key + "\" of the column " + column.name()));
            column.nested()
                    .forEach((path, field) ->
                            field.unknown().keySet().forEach(key -> keys.add('"' + key + "\" of the field " + path)));
        }
        return keys;
    }

    /** The baseline's content, with the unknown keys of this file. */
    SavedSchema holding(Baseline baseline) {
        ColumnRules rules = baseline.rules();
        Map<String, SavedColumn> before = new HashMap<>();
        columns.forEach(column -> before.put(rules.form(column.name()), column));
        Map<String, List<Item>> items = rules.items().stream().collect(groupingBy(item -> rules.form(item.column())));
        Map<String, List<String>> dates = new HashMap<>();
        baseline.format().ways().forEach((trait, ways) -> {
            if (trait.column() != null) {
                dates.put(rules.form(trait.column()), ways);
            }
        });
        List<SavedColumn> saved = new ArrayList<>();
        for (Column column : baseline.schema().columns()) {
            String key = rules.form(column.name());
            saved.add(saved(column, rules, orEmpty(items.get(key)), dates.get(key), before.get(key)));
        }
        Map<String, List<String>> ways = new LinkedHashMap<>(ways());
        OF_FILES.forEach(aspect -> ways.put(aspect.id(), baseline.format().ways(aspect)));
        ways.values().removeIf(List::isEmpty);
        return new SavedSchema(
                SavedSchemas.VERSION, rules.anyOrder() ? true : null, ways.isEmpty() ? null : ways, saved, unknown);
    }

    private static SavedColumn saved(
            Column column,
            ColumnRules rules,
            List<Item> items,
            @Nullable List<String> dates,
            @Nullable SavedColumn before) {
        Map<String, Field> fields = new LinkedHashMap<>(before == null ? Map.of() : before.nested());
        for (Item item : items) {
            if (!item.path().equals(item.column())) {
                fields.compute(item.path(), (_, old) -> Field.of(item.rule(), old == null ? Map.of() : old.unknown()));
            }
        }
        ColumnRule rule = rules.at(column.name(), column.name());
        return new SavedColumn(
                column.name(),
                TypeNames.write(column.type()),
                rule.optional() ? true : null,
                rule.nullable() ? null : false,
                orNull(rule.aliases()),
                orNull(rule.otherTypes()),
                dates,
                column.hasId() ? column.fieldId() : null,
                fields.isEmpty() ? null : fields,
                before == null ? Map.of() : before.unknown());
    }

    private Map<String, List<String>> ways() {
        return Objects.requireNonNullElse(format, Map.of());
    }
}
