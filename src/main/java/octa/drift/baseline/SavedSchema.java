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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import octa.drift.baseline.SavedColumn.Field;
import octa.drift.column.ColumnRule;
import octa.drift.column.ColumnRules;
import octa.drift.column.ColumnRules.Item;
import octa.drift.model.Baseline;
import octa.drift.model.TextFormat;
import octa.drift.model.TextFormat.Aspect;
import octa.drift.model.TextFormat.Trait;
import octa.drift.model.Vocabulary;
import octa.schema.Column;
import octa.schema.Schema;
import octa.schema.TypeNames;
import org.jspecify.annotations.Nullable;

/**
 * A saved schema as its JSON has it. A constructor's failure is shown to the user, with the line.
 *
 * @param format the ways in which text may be written, by aspect
 * @param symbols those that each enum may have, by its path
 * @param footers the last lines that a text file may have, with # for each number
 * @param unknown the keys that octa does not know, which {@code --accept} keeps
 */
@RegisterForReflection
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonPropertyOrder({SavedSchemas.MARK, "any_order", "format", "symbols", "footers", "columns"})
record SavedSchema(
        @JsonProperty(SavedSchemas.MARK) int version,
        @JsonProperty("any_order") @Nullable Boolean anyOrder,
        @Nullable Map<String, List<String>> format,
        @Nullable Map<String, List<String>> symbols,
        @Nullable List<String> footers,
        List<SavedColumn> columns,
        @JsonAnySetter @JsonAnyGetter Map<String, JsonNode> unknown) {
    static final SavedSchema EMPTY = new SavedSchema(SavedSchemas.VERSION, null, null, null, null, List.of(), Map.of());

    private static final List<Aspect> OF_FILES =
            Stream.of(Aspect.values()).filter(aspect -> !aspect.isOfAColumn()).toList();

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
            // The usual ways are not written down. A schema that has no format says nothing of them.
            ways.put(new Trait(Aspect.YEAR_FORMAT, column.name()), orUsual(column.yearFormat(), TextFormat.LONG_YEARS));
            ways.put(
                    new Trait(Aspect.NUMBER_FORMAT, column.name()),
                    orUsual(column.numberFormat(), TextFormat.PLAIN_DIGITS));
        }
        ways.values().removeIf(List::isEmpty);
        Map<String, Set<String>> enums = new LinkedHashMap<>();
        if (symbols != null) {
            symbols.forEach((path, words) -> enums.put(path, new LinkedHashSet<>(words)));
        }
        return Baseline.saved(
                        new Schema(columns.stream().map(SavedColumn::column).toList()),
                        new ColumnRules(items, Boolean.TRUE.equals(anyOrder), false),
                        new TextFormat(ways))
                .with(new Vocabulary(enums, new LinkedHashSet<>(orEmpty(footers))));
    }

    private List<String> orUsual(@Nullable List<String> written, String usual) {
        return written != null ? written : format == null ? List.of() : List.of(usual);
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
        Map<String, Map<Aspect, List<String>>> written = new HashMap<>();
        baseline.format().ways().forEach((trait, ways) -> {
            if (trait.column() != null
                    && !ways.equals(List.of(TextFormat.LONG_YEARS))
                    && !ways.equals(List.of(TextFormat.PLAIN_DIGITS))) {
                written.computeIfAbsent(rules.form(trait.column()), _ -> new HashMap<>())
                        .put(trait.aspect(), ways);
            }
        });
        List<SavedColumn> saved = new ArrayList<>();
        for (Column column : baseline.schema().columns()) {
            String key = rules.form(column.name());
            saved.add(saved(
                    column, rules, orEmpty(items.get(key)), written.getOrDefault(key, Map.of()), before.get(key)));
        }
        Map<String, List<String>> ways = new LinkedHashMap<>(ways());
        OF_FILES.forEach(aspect -> ways.put(aspect.id(), baseline.format().ways(aspect)));
        ways.values().removeIf(List::isEmpty);
        Map<String, List<String>> enums = new LinkedHashMap<>();
        baseline.vocabulary().symbols().forEach((path, words) -> enums.put(path, List.copyOf(words)));
        return new SavedSchema(
                SavedSchemas.VERSION,
                rules.anyOrder() ? true : null,
                ways.isEmpty() ? null : ways,
                enums.isEmpty() ? null : enums,
                orNull(List.copyOf(baseline.vocabulary().endNotes())),
                saved,
                unknown);
    }

    private static SavedColumn saved(
            Column column,
            ColumnRules rules,
            List<Item> items,
            Map<Aspect, List<String>> ways,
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
                ways.get(Aspect.DATE_FORMAT),
                ways.get(Aspect.YEAR_FORMAT),
                ways.get(Aspect.NUMBER_FORMAT),
                column.hasId() ? column.fieldId() : null,
                fields.isEmpty() ? null : fields,
                before == null ? Map.of() : before.unknown());
    }

    private Map<String, List<String>> ways() {
        return Objects.requireNonNullElse(format, Map.of());
    }
}
