package octa.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import octa.storage.model.Entry;
import org.junit.jupiter.api.Test;

class SamePlaceTest {
    @Test
    void twoNamesThatMayBeOnePlaceMatchOnlyOnceTheirListingsTellThemApart() {
        var remote = new MemoryBuckets();
        remote.hints = Set.of("one host key");
        remote.put("a", "file", new byte[3]);
        remote.put("b", "file", new byte[3]);
        assertThatThrownBy(() -> Comparing.of("mem://a", "mem://b").on(remote).run())
                .hasMessageContaining("may be one place");
        remote.buckets.get("b").replaceAll(old -> new Entry(old.path(), 3, 5, old.version(), List.of(), old.content()));
        assertThat(Comparing.of("mem://a", "mem://b").on(remote).run().result().identical())
                .isTrue();
    }
}
