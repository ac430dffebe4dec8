package octa.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import octa.data.RandomParts.Field;
import octa.data.model.DataResult;
import octa.data.model.TableVerdict;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the verdict and the counts against a model that subtracts one list of rows from the other. */
class DataModelTest {
    @TempDir
    private Path folder;

    static IntStream seeds() {
        return IntStream.range(0, 150);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theCountsAreThoseOfTheModel(int seed) throws IOException, SQLException {
        var random = new Random(seed * 7919L);
        List<Map<Field, Object>> older = new ArrayList<>();
        for (int rows = 2 + random.nextInt(20); older.size() < rows; ) {
            boolean repeat = !older.isEmpty() && random.nextInt(4) == 0;
            older.add(repeat ? older.get(random.nextInt(older.size())) : row(random));
        }
        List<Map<Field, Object>> newer = planted(older, seed % 6, random);
        var parts = new RandomParts(random);
        parts.write(folder.resolve("old"), older);
        parts.write(folder.resolve("new"), newer);
        List<Map<Field, Object>> gone = minus(older, newer);
        List<Map<Field, Object>> come = minus(newer, older);

        DataResult result =
                Comparisons.of(folder.resolve("old"), folder.resolve("new")).run();
        TableVerdict whole = result.whole();
        assertThat(whole.skipped()).isEmpty();
        assertThat(whole.rowCounts().list()).containsExactly((long) older.size(), (long) newer.size());
        assertThat(whole.rows().onlyIn().list()).as("%s", whole.rows()).containsExactly((long) gone.size(), (long)
                come.size());
        assertThat(result.sameData()).isEqualTo(gone.isEmpty() && come.isEmpty());

        long unpaired = minus(ids(gone), ids(come)).size();
        long changed = gone.size() - unpaired;
        DataResult keyed = Comparisons.of(folder.resolve("old"), folder.resolve("new"))
                .key("id")
                .run();
        assertThat(keyed.whole().rows().changed()).isEqualTo(changed);
        assertThat(keyed.whole().rows().onlyIn().list()).containsExactly(unpaired, come.size() - changed);
        assertThat(keyed.sameData()).isEqualTo(result.sameData());
    }

    /** The table with one change of a kind, or with none. */
    private static List<Map<Field, Object>> planted(List<Map<Field, Object>> table, int kind, Random random) {
        List<Map<Field, Object>> rows = new ArrayList<>(table);
        int at = random.nextInt(rows.size());
        switch (kind) {
            case 0 -> rows.remove(at);
            case 1 -> rows.add(rows.get(at));
            // Turns a, a, b into a, b, b.
            case 2 -> rows.set(at, rows.get(random.nextInt(rows.size())));
            case 3 -> {
                Map<Field, Object> edited = new EnumMap<>(rows.get(at));
                Field field = List.of(Field.values()).get(random.nextInt(Field.values().length));
                while (edited.equals(rows.get(at))) {
                    edited.put(field, field.any(random));
                }
                rows.set(at, edited);
            }
            default -> {}
        }
        return rows;
    }

    private static Map<Field, Object> row(Random random) {
        Map<Field, Object> row = new EnumMap<>(Field.class);
        for (Field field : Field.values()) {
            row.put(field, field.any(random));
        }
        return row;
    }

    private static List<Object> ids(List<Map<Field, Object>> rows) {
        return rows.stream().map(row -> row.get(Field.id)).toList();
    }

    private static <T> List<T> minus(List<T> these, List<T> those) {
        List<T> rest = new ArrayList<>(these);
        those.forEach(rest::remove);
        return rest;
    }
}
