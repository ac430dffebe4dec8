package octa.format.orc;

import java.io.IOException;
import java.util.Arrays;
import octa.format.ColumnVector;
import octa.format.Value;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.IntegerReader;
import org.jspecify.annotations.Nullable;

/** A column of strings or binary values that has no dictionary. */
final class StringDecoder extends ColumnDecoder {
    private final Stripe stripe;
    private final boolean text;
    private final StripeStream data;
    private final IntegerReader lengths;
    private byte[] bytes = new byte[0];
    private int used;
    private int[] starts = new int[0];
    private int[] ends = new int[0];

    StringDecoder(Stripe stripe, int column, boolean text) throws IOException {
        super(stripe.present(column));
        this.stripe = stripe;
        this.text = text;
        this.data = stripe.stream(column, OrcProto.Stream.Kind.DATA);
        this.lengths = stripe.integers(column, OrcProto.Stream.Kind.LENGTH, false);
    }

    @Override
    Value value() throws IOException {
        int length = stripe.spend(lengths.next());
        byte[] value = data.append(new byte[0], 0, length);
        value = value.length == length ? value : Arrays.copyOf(value, length);
        return text ? new Value.Text(value) : new Value.Bytes(value);
    }

    @Override
    void allocate(int rows) {
        // One long value must not keep its room for the rest of the stripe.
        bytes = bytes.length > 2L * used ? new byte[used] : bytes;
        used = 0;
        starts = new int[rows];
        ends = new int[rows];
    }

    @Override
    void fill(int row) throws IOException {
        int length = stripe.spend(lengths.next());
        bytes = data.append(bytes, used, length);
        starts[row] = used;
        used += length;
        ends[row] = used;
    }

    @Override
    ColumnVector vector(int size, boolean @Nullable [] nulls) {
        return new ColumnVector.Binaries(text, bytes, starts, ends, nulls);
    }
}
