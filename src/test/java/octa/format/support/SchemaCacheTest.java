package octa.format.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import octa.format.FormatException;
import octa.schema.Schema;
import org.junit.jupiter.api.Test;

class SchemaCacheTest {
    private final SchemaCache cache = new SchemaCache();
    private int decoded;

    @Test
    void theSameBytesAreDecodedOnceWhereverTheyLie() throws FormatException {
        get(Slice.of("..abc").part(2, 3));
        get(Slice.of("abc"));
        assertThat(decoded).isEqualTo(1);
        get(Slice.of("abd"));
        assertThat(decoded).isEqualTo(2);
    }

    @Test
    void oldEntriesGoWhenItIsFull() throws FormatException {
        for (int i = 0; i < 20; i++) {
            get(new Slice(new byte[(1 << 20) + i]));
        }
        get(new Slice(new byte[1 << 20]));
        assertThat(decoded).isEqualTo(21);
    }

    private void get(Slice bytes) throws FormatException {
        cache.get(List.of(bytes), () -> new Schema(RandomColumns.integers(++decoded)));
    }
}
