package octa.drift.baseline;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.text.ParseException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import octa.drift.column.ColumnRule;
import octa.schema.Column;
import octa.schema.TypeNames;
import org.jspecify.annotations.Nullable;

/**
 * A column as the JSON of a saved schema has it. A key that is absent is null.
 *
 * @param fields the rules of nested fields, by their paths
 * @param unknown the keys that octa does not know, which {@code --accept} keeps
 */
@RegisterForReflection
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
record SavedColumn(
        String name,
        String type,
        @Nullable Boolean optional,
        @Nullable Boolean nullable,
        @Nullable List<String> aliases,
        @Nullable List<String> otherTypes,
        @Nullable List<String> dateFormat,
        @Nullable List<String> yearFormat,
        @Nullable List<String> numberFormat,
        @Nullable Integer fieldId,
        @Nullable Map<String, Field> fields,
        @JsonAnySetter @JsonAnyGetter Map<String, JsonNode> unknown) {
    @JsonInclude(JsonInclude.Include.NON_NULL)
    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    record Field(
            @Nullable Boolean optional,
            @Nullable List<String> aliases,
            @Nullable List<String> otherTypes,
            @JsonAnySetter @JsonAnyGetter Map<String, JsonNode> unknown) {
        static Field of(ColumnRule rule, Map<String, JsonNode> unknown) {
            return new Field(rule.optional() ? true : null, orNull(rule.aliases()), orNull(rule.otherTypes()), unknown);
        }

        ColumnRule rule(boolean nullable) {
            return new ColumnRule(Boolean.TRUE.equals(optional), nullable, orEmpty(aliases), orEmpty(otherTypes));
        }
    }

    SavedColumn {
        if (name == null || type == null) {
            throw new IllegalArgumentException("a column needs a \"name\" and a \"type\", both as text");
        }
        parse(name, type, fieldId);
    }

    Column column() {
        return parse(name, type, fieldId);
    }

    ColumnRule rule() {
        return new Field(optional, aliases, otherTypes, Map.of()).rule(!Boolean.FALSE.equals(nullable));
    }

    Map<String, Field> nested() {
        return Objects.requireNonNullElse(fields, Map.of());
    }

    static <T> @Nullable List<T> orNull(List<T> list) {
        return list.isEmpty() ? null : list;
    }

    static <T> List<T> orEmpty(@Nullable List<T> list) {
        return Objects.requireNonNullElse(list, List.of());
    }

    private static Column parse(String name, String type, @Nullable Integer id) {
        try {
            return new Column(name, TypeNames.parse(type), id == null ? Column.NO_ID : id);
        } catch (ParseException e) {
            throw new IllegalArgumentException("the type of " + name + ": " + e.getMessage(), e);
        }
    }
}
