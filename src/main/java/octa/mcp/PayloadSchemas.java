package octa.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.victools.jsonschema.generator.CustomDefinition;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import io.quarkiverse.mcp.server.runtime.SchemaGeneratorConfigCustomizer;
import jakarta.inject.Singleton;
import octa.report.Cell;
import org.jspecify.annotations.Nullable;

/** Makes each {@code outputSchema} true of its payload: which fields may be null, and what a cell is. */
@Singleton
final class PayloadSchemas implements SchemaGeneratorConfigCustomizer {
    @Override
    public void customize(SchemaGeneratorConfigBuilder builder) {
        builder.forFields()
                .withNullableCheck(
                        field -> field.getDeclaringType().getErasedType().isRecord()
                                && !field.isFakeContainerItemScope()
                                && field.getRawMember().getAnnotatedType().isAnnotationPresent(Nullable.class));
        builder.forTypesInGeneral().withCustomDefinitionProvider((type, context) -> {
            if (!type.isInstanceOf(Cell.class)) {
                return null;
            }
            ObjectNode cell = context.getGeneratorConfig().createObjectNode();
            cell.putArray("type").add("string").add("integer").add("null");
            return new CustomDefinition(cell, true);
        });
    }
}
