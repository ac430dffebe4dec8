package octa.format.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import octa.format.ReadOptions;
import octa.format.text.Texts;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;

class JsonPropertiesTest {
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final List<Simple> SCALARS =
            List.of(Simple.NULL, Simple.BOOLEAN, Simple.INT64, Simple.FLOAT64, Simple.UTF8);

    @Property(seed = "4", tries = 300)
    void randomRecordsGiveTheirSchema(@ForAll long seed) throws IOException {
        var random = new Random(seed);
        DataType.Struct schema = struct(random, 4);
        List<JsonNode> records = List.of(value(schema, random, true), value(schema, random, false));
        String text = random.nextBoolean()
                ? MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(records)
                : records.get(0) + "\n" + records.get(1);
        var file = Texts.read(new JsonReader(), Texts.utf8(text), ReadOptions.defaults("json"));
        assertThat(file.schema().columns()).isEqualTo(schema.fields());
    }

    private static DataType.Struct struct(Random random, int depth) {
        return new DataType.Struct(IntStream.rangeClosed(0, random.nextInt(4))
                .mapToObj(i -> new Column("k\"é." + i, type(random, depth - 1)))
                .toList());
    }

    private static DataType type(Random random, int depth) {
        return switch (depth == 0 ? 2 : random.nextInt(5)) {
            case 0 -> struct(random, depth);
            case 1 -> new DataType.ListOf(type(random, depth - 1));
            default -> SCALARS.get(random.nextInt(SCALARS.size()));
        };
    }

    private static JsonNode value(DataType type, Random random, boolean full) {
        if (!full && random.nextInt(4) == 0) {
            return NODES.nullNode();
        }
        return switch (type) {
            case DataType.Struct struct -> {
                var object = NODES.objectNode();
                struct.fields().forEach(field -> object.set(field.name(), value(field.type(), random, full)));
                yield object;
            }
            case DataType.ListOf list ->
                NODES.arrayNode().add(value(list.element(), random, full)).add(value(list.element(), random, false));
            case Simple.BOOLEAN -> NODES.booleanNode(random.nextBoolean());
            case Simple.INT64 -> NODES.numberNode(random.nextLong());
            case Simple.FLOAT64 -> NODES.numberNode(random.nextGaussian() * Math.pow(10, random.nextInt(-300, 300)));
            case Simple.UTF8 -> NODES.textNode(random.nextInt() + (random.nextBoolean() ? "" : "\n\"東"));
            default -> NODES.nullNode();
        };
    }
}
