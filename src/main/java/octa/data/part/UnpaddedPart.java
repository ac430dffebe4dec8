package octa.data.part;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import octa.data.model.Role;
import octa.format.Batch;
import octa.format.ColumnVector;
import octa.format.Value;

/**
 * A part beside a database's {@code char(n)} columns. Some exporters keep the padding of such a column and some drop it,
 * so a value that is padded to exactly {@code n} characters loses its padding here. Other spaces still count.
 *
 * @param widths the {@code n} of each such column, by its place
 */
public record UnpaddedPart(Part inner, Map<Integer, Integer> widths) implements Part {
    @Override
    public Role side() {
        return inner.side();
    }

    @Override
    public String name() {
        return inner.name();
    }

    @Override
    public long size() {
        return inner.size();
    }

    @Override
    public String rowUnit() {
        return inner.rowUnit();
    }

    @Override
    public List<PartColumn> columns() {
        return inner.columns();
    }

    @Override
    public Map<String, Value> partition() {
        Map<String, Value> values = new LinkedHashMap<>(inner.partition());
        widths.forEach((place, width) ->
                values.computeIfPresent(columns().get(place).name(), (_, value) -> unpadded(value, width)));
        return values;
    }

    @Override
    public List<Piece> pieces(int most) {
        return inner.pieces(most).stream()
                .<Piece>map(piece -> (batches, run) -> piece.read(batches.after(this::unpadded), run))
                .toList();
    }

    private Batch unpadded(Batch batch) {
        List<ColumnVector> columns = new ArrayList<>(batch.columns());
        widths.forEach((place, width) -> columns.set(place, unpadded(columns.get(place), batch.size(), width)));
        return batch.with(columns);
    }

    private static ColumnVector unpadded(ColumnVector vector, int size, int width) {
        if (vector
                instanceof
                ColumnVector.Binaries(boolean text, byte[] bytes, int[] starts, int[] ends, boolean[] nulls)) {
            var cut = new int[size];
            Arrays.setAll(
                    cut, row -> nulls != null && nulls[row] ? ends[row] : end(bytes, starts[row], ends[row], width));
            return new ColumnVector.Binaries(text, bytes, starts, cut, nulls);
        }
        if (vector instanceof ColumnVector.Texts texts) {
            var cut = new int[size];
            Arrays.setAll(cut, row -> end(texts.bytes(), texts.starts()[row], texts.ends()[row], width));
            // A cell of spaces is the empty string, and a blank cell may be a null.
            if (IntStream.range(0, size)
                    .noneMatch(row -> cut[row] == texts.starts()[row] && cut[row] != texts.ends()[row])) {
                return new ColumnVector.Texts(texts.bytes(), texts.starts(), cut, texts.origins(), texts.nulls());
            }
        }
        return vector.map(size, value -> unpadded(value, width));
    }

    private static Value unpadded(Value value, int width) {
        return switch (value) {
            case Value.Text(byte[] bytes) -> new Value.Text(Arrays.copyOf(bytes, end(bytes, 0, bytes.length, width)));
            case Value.Written(String text, Value.Origin origin) -> {
                byte[] bytes = text.getBytes(UTF_8);
                int end = end(bytes, 0, bytes.length, width);
                yield end == bytes.length ? value : new Value.Written(new String(bytes, 0, end, UTF_8), origin);
            }
            default -> value;
        };
    }

    private static int end(byte[] bytes, int from, int to) {
        int end = to;
        while (end > from && bytes[end - 1] == ' ') {
            end--;
        }
        return end;
    }

    private static int end(byte[] bytes, int from, int to, int width) {
        int end = end(bytes, from, to);
        int characters = 0;
        for (int at = from; end < to && at < to; at++) {
            // All but the first byte of a character start with the bits 10.
            characters += (bytes[at] & 0xC0) == 0x80 ? 0 : 1;
        }
        return characters == width ? end : to;
    }
}
