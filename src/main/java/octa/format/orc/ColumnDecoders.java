package octa.format.orc;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import octa.format.Value;
import octa.format.support.Refusals;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.BitFieldReader;
import org.apache.orc.impl.IntegerReader;
import org.apache.orc.impl.RunLengthByteReader;

/** Chooses the decoder of each column of a stripe. */
record ColumnDecoders(OrcProto.Footer file, Stripe stripe, OrcTimes times) {
    /** Far beyond the 38 digits that ORC allows. */
    private static final int MAX_DECIMAL_BITS = 448;

    private static final int MAX_SCALE = 1000;

    /** For the fields of a struct, or the members of a union. */
    List<ColumnDecoder> fields(int parent, List<Column> declared) throws IOException {
        List<ColumnDecoder> fields = new ArrayList<>();
        for (Column field : declared) {
            fields.add(child(parent, fields.size(), field.type()));
        }
        return fields;
    }

    private ColumnDecoder child(int parent, int place, DataType type) throws IOException {
        int column = file.getTypes(parent).getSubtypes(place);
        boolean hasDictionary = switch (stripe.encoding(column).getKind()) {
            case DIRECT, DIRECT_V2 -> false;
            case DICTIONARY, DICTIONARY_V2 -> true;
        };
        if (hasDictionary) {
            if (type != Simple.UTF8 && type != Simple.BINARY) {
                throw Refusals.unsupported("a dictionary for a column of the type " + type);
            }
            return new DictionaryDecoder(stripe, column, type == Simple.UTF8);
        }
        return switch (type) {
            case Simple.UTF8, Simple.BINARY -> new StringDecoder(stripe, column, type == Simple.UTF8);
            case Simple.FLOAT32 -> new FloatDecoder(stripe, column, Float.SIZE);
            case Simple.FLOAT64 -> new FloatDecoder(stripe, column, Double.SIZE);
            case DataType.ListOf list -> NestedDecoder.list(stripe, column, child(column, 0, list.element()));
            case DataType.MapOf map ->
                NestedDecoder.map(stripe, column, child(column, 0, map.key()), child(column, 1, map.value()));
            case DataType.Struct struct ->
                NestedDecoder.struct(stripe, column, struct.fields(), fields(column, struct.fields()));
            case DataType.Union union ->
                NestedDecoder.union(stripe, column, union.members(), fields(column, union.members()));
            // Nearly all are whole microseconds, which reach further than nanoseconds in a long.
            case DataType.Timestamp time ->
                new LongDecoder(
                        stripe.present(column),
                        new DataType.Timestamp(Unit.MICROSECOND, time.zone()),
                        times.micros(stripe, column, time.zone() != null));
            default -> new LongDecoder(stripe.present(column), type, numbers(column, type));
        };
    }

    private LongDecoder.Numbers numbers(int column, DataType type) throws IOException {
        if (type == Simple.BOOLEAN) {
            var bits = new BitFieldReader(stripe.stream(column, OrcProto.Stream.Kind.DATA));
            return _ -> bits.next();
        }
        if (type == Simple.INT8) {
            var bytes = new RunLengthByteReader(stripe.stream(column, OrcProto.Stream.Kind.DATA));
            return _ -> bytes.next();
        }
        if (type instanceof DataType.Decimal decimal) {
            StripeStream digits = stripe.stream(column, OrcProto.Stream.Kind.DATA);
            IntegerReader scales = stripe.integers(column, OrcProto.Stream.Kind.SECONDARY, true);
            return odd -> unscaled(digits, scales.next(), decimal.scale(), odd);
        }
        IntegerReader integers = stripe.integers(column, OrcProto.Stream.Kind.DATA, true);
        return type == Simple.DATE32 ? _ -> times.day(integers.next()) : _ -> integers.next();
    }

    /** Each decimal is a zigzag number of any length, with a scale of its own. None is rounded to the column's. */
    private static long unscaled(StripeStream digits, long scale, int declared, Consumer<Value> odd)
            throws IOException {
        long low = 0;
        BigInteger high = BigInteger.ZERO;
        for (int shift = 0, next = 0x80; next >= 0x80; shift += 7) {
            if (shift > MAX_DECIMAL_BITS || scale > MAX_SCALE || scale < -MAX_SCALE) {
                throw Refusals.corrupt("a decimal has far more digits than ORC allows");
            }
            next = digits.read();
            if (shift < Long.SIZE - 1) {
                low |= (next & 0x7FL) << shift;
            } else {
                high = high.or(BigInteger.valueOf(next & 0x7F).shiftLeft(shift));
            }
        }
        if (high.signum() == 0 && scale == declared) {
            return (low >>> 1) ^ -(low & 1);
        }
        BigInteger half = high.or(BigInteger.valueOf(low)).shiftRight(1);
        var number = new BigDecimal((low & 1) == 0 ? half : half.not(), (int) scale)
                .setScale(Math.max((int) scale, declared));
        if (number.scale() == declared && number.unscaledValue().bitLength() < Long.SIZE) {
            return number.unscaledValue().longValue();
        }
        odd.accept(new Value.Decimal(number));
        return 0;
    }
}
