package octa.format.orc;

import java.io.IOException;
import octa.format.ColumnVector;
import octa.format.Value;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.SerializationUtils;
import org.jspecify.annotations.Nullable;

/** A column of floats or doubles. */
final class FloatDecoder extends ColumnDecoder {
    private final int bits;
    private final StripeStream data;
    private final SerializationUtils decoder = new SerializationUtils();
    private double[] values = new double[0];

    FloatDecoder(Stripe stripe, int column, int bits) throws IOException {
        super(stripe.present(column));
        this.bits = bits;
        this.data = stripe.stream(column, OrcProto.Stream.Kind.DATA);
    }

    private double number() throws IOException {
        return bits == Float.SIZE ? decoder.readFloat(data) : decoder.readDouble(data);
    }

    @Override
    Value value() throws IOException {
        return new Value.Real(number(), bits);
    }

    @Override
    void allocate(int rows) {
        values = new double[rows];
    }

    @Override
    void fill(int row) throws IOException {
        values[row] = number();
    }

    @Override
    ColumnVector vector(int size, boolean @Nullable [] nulls) {
        return new ColumnVector.Doubles(bits, values, nulls);
    }
}
