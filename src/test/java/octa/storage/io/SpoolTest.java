package octa.storage.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpoolTest {
    private static final Spool.Codec<Integer> NUMBERS = new Spool.Codec<>() {
        @Override
        public void write(DataOutput out, Integer item) throws IOException {
            out.writeInt(item);
        }

        @Override
        public Integer read(DataInput in) throws IOException {
            return in.readInt();
        }
    };

    private static Spool<Integer> spool(int inMemory) {
        return new Spool<>(Comparator.<Integer>naturalOrder(), NUMBERS, inMemory);
    }

    @ParameterizedTest
    @CsvSource({"0,5,false", "4,5,false", "5,5,false", "6,5,false", "1000,1,false", "50000,7000,false", "50000,700,true"
    })
    void everyPassGivesAllItemsInOrder(int count, int inMemory, boolean presorted) {
        List<Integer> items = new Random(count).ints(count, 0, 9999).boxed().toList();
        List<Integer> sorted = items.stream().sorted().toList();
        try (var spool = spool(inMemory)) {
            spool.addAll(presorted ? sorted : items);
            Iterator<Integer> first = spool.iterator();
            Iterator<Integer> second = spool.iterator();
            for (Integer item : sorted) {
                assertThat(List.of(first.next(), second.next())).containsOnly(item);
            }
            assertThat(first.hasNext()).isFalse();
            assertThat(spool.count()).isEqualTo(count);
            assertThatThrownBy(() -> spool.add(1)).isInstanceOf(IllegalStateException.class);
        }
    }

    @Test
    void itsFileIsPrivateHasNoNameAndIsReleased() throws IOException {
        assumeTrue(new File("/proc/self/fd").isDirectory());
        List<Path> before = temporaryDescriptors();
        List<Path> opened;
        try (var spool = spool(1)) {
            spool.add(1);
            opened = temporaryDescriptors();
            opened.removeAll(before);
            assertThat(opened).hasSize(1);
            assertThat(Files.readSymbolicLink(opened.getFirst()).toString()).endsWith("(deleted)");
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(opened.getFirst())))
                    .isEqualTo("rw-------");
        }
        assertThat(temporaryDescriptors()).doesNotContainAnyElementsOf(opened);
    }

    private static List<Path> temporaryDescriptors() throws IOException {
        List<Path> found = new ArrayList<>();
        for (File descriptor : new File("/proc/self/fd").listFiles()) {
            Path link = descriptor.toPath();
            if (Files.isSymbolicLink(link)
                    && Files.readSymbolicLink(link).toString().matches(".*/octa-[0-9]+\\.tmp.*")) {
                found.add(link);
            }
        }
        return found;
    }
}
