package octa.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import octa.schema.DataType.ListOf;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Struct;
import org.junit.jupiter.api.Test;

class FieldIdTest {
    private static Schema items(int outer, int inner) {
        var item = new Struct(List.of(new Column("price", Simple.INT32, inner)));
        return new Schema(List.of(new Column("items", new ListOf(item), outer)));
    }

    @Test
    void idsChangeNeitherEqualityNorNames() {
        assertThat(items(1, 2)).isEqualTo(items(3, 4)).hasSameHashCodeAs(items(3, 4));
        assertThat(items(1, 2).columns().getFirst()).hasToString("items: List(Struct(price: Int32))");
    }

    @Test
    void idsAreListedAtEveryDepth() {
        assertThat(items(1, 2).fieldIds()).containsExactly(1, 2);
    }
}
