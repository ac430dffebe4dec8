package octa.format.orc;

import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import octa.format.Batch;
import octa.format.ColumnVector;
import octa.format.Value;
import octa.format.support.Limits;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.IntegerReader;
import org.jspecify.annotations.Nullable;

/** A column of strings that are places in the stripe's dictionary. */
final class DictionaryDecoder extends ColumnDecoder {
    private final Stripe stripe;
    private final int size;
    private final ColumnVector.Binaries dictionary;
    private final IntegerReader places;
    private int[] ids = new int[0];

    DictionaryDecoder(Stripe stripe, int column, boolean text) throws IOException {
        super(stripe.present(column));
        this.stripe = stripe;
        this.size = stripe.encoding(column).getDictionarySize();
        this.places = stripe.integers(column, OrcProto.Stream.Kind.DATA, false);
        stripe.hold(2L * Integer.BYTES * size);
        IntegerReader lengths = stripe.integers(column, OrcProto.Stream.Kind.LENGTH, false);
        int[] ends = new int[0];
        int total = 0;
        for (int entry = 0; entry < size; entry++) {
            if (entry == ends.length) {
                ends = Arrays.copyOf(ends, (int) Math.min(size, 2L * entry + Batch.MAX_ROWS));
            }
            total = Limits.block((long) total + Limits.block(lengths.next()));
            ends[entry] = total;
        }
        var starts = new int[size];
        System.arraycopy(ends, 0, starts, Math.min(1, size), Math.max(0, size - 1));
        stripe.hold(total);
        byte[] bytes =
                stripe.stream(column, OrcProto.Stream.Kind.DICTIONARY_DATA).append(new byte[0], 0, total);
        this.dictionary = new ColumnVector.Binaries(text, bytes, starts, ends, null);
    }

    /** What reads the batch may copy each entry, so the entries count towards its size. */
    private int place() throws IOException {
        int place = (int) Objects.checkIndex(places.next(), size);
        stripe.spend(dictionary.ends()[place] - dictionary.starts()[place]);
        return place;
    }

    @Override
    Value value() throws IOException {
        return dictionary.value(place());
    }

    @Override
    void allocate(int rows) {
        ids = new int[rows];
    }

    @Override
    void fill(int row) throws IOException {
        ids[row] = place();
    }

    @Override
    ColumnVector vector(int rows, boolean @Nullable [] nulls) {
        return size == 0 ? ColumnVector.constant(Value.NULL) : new ColumnVector.Indexed(dictionary, size, ids, nulls);
    }
}
