package octa.mcp;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.victools.jsonschema.generator.CustomDefinition;
import com.github.victools.jsonschema.generator.FieldScope;
import com.github.victools.jsonschema.generator.Option;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import io.quarkiverse.mcp.server.runtime.SchemaGeneratorConfigCustomizer;
import jakarta.inject.Singleton;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import octa.report.Cell;
import org.jspecify.annotations.Nullable;

/** Makes each {@code outputSchema} true of its payload: which fields are always there or may be null, and their values. */
@Singleton
final class PayloadSchemas implements SchemaGeneratorConfigCustomizer {
    private final ObjectMapper json;

    PayloadSchemas(ObjectMapper json) {
        this.json = json;
    }

    @Override
    public void customize(SchemaGeneratorConfigBuilder builder) {
        builder.with(Option.NULLABLE_ARRAY_ITEMS_ALLOWED)
                .forFields()
                .withNullableCheck(PayloadSchemas::isNullable)
                .withRequiredCheck(field -> isInPayload(field) && !mayBeLeftOut(field));
        builder.forTypesInGeneral().withCustomDefinitionProvider((type, _) -> {
            ObjectNode schema = json.createObjectNode();
            if (type.isInstanceOf(Cell.class)) {
                schema.putArray("type").add("string").add("integer").add("null");
            } else if (type.getErasedType().isEnum()) {
                schema.put("type", "string")
                        .set("enum", json.valueToTree(type.getErasedType().getEnumConstants()));
            }
            return schema.isEmpty() ? null : new CustomDefinition(schema, true);
        });
    }

    /** The generator also describes the tools' arguments, which are not records. */
    private static boolean isInPayload(FieldScope field) {
        return field.getDeclaringType().getErasedType().isRecord() && !field.isFakeContainerItemScope();
    }

    /** Of a field, or of the items of a list. */
    private static boolean isNullable(FieldScope field) {
        AnnotatedType type = field.getRawMember().getAnnotatedType();
        if (field.isFakeContainerItemScope() && type instanceof AnnotatedParameterizedType list) {
            return list.getAnnotatedActualTypeArguments()[0].isAnnotationPresent(Nullable.class);
        }
        return isInPayload(field) && type.isAnnotationPresent(Nullable.class);
    }

    private static boolean mayBeLeftOut(FieldScope field) {
        return field.getAnnotationConsideringFieldAndGetter(JsonInclude.class) != null
                || field.getDeclaringType().getErasedType().isAnnotationPresent(JsonInclude.class);
    }
}
