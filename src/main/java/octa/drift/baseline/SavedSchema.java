package octa.drift.baseline;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.text.ParseException;
import java.util.List;
import octa.schema.Column;
import octa.schema.Schema;
import octa.schema.TypeNames;

/** A saved schema as its JSON has it. A constructor's failure is shown to the user, with the line. */
@RegisterForReflection
record SavedSchema(@JsonProperty(SavedSchemas.MARK) int version, List<Item> columns) {
    record Item(String name, String type) {
        Item {
            if (name == null || type == null) {
                throw new IllegalArgumentException("a column needs a \"name\" and a \"type\", both as text");
            }
            parse(name, type);
        }

        private static Column parse(String name, String type) {
            try {
                return new Column(name, TypeNames.parse(type));
            } catch (ParseException e) {
                throw new IllegalArgumentException("the type of " + name + ": " + e.getMessage(), e);
            }
        }
    }

    SavedSchema {
        if (columns == null) {
            throw new IllegalArgumentException("there is no \"columns\" list");
        }
    }

    static SavedSchema of(Schema schema) {
        return new SavedSchema(
                SavedSchemas.VERSION,
                schema.columns().stream()
                        .map(column -> new Item(column.name(), TypeNames.write(column.type())))
                        .toList());
    }

    Schema schema() {
        return new Schema(
                columns.stream().map(item -> Item.parse(item.name, item.type)).toList());
    }
}
