package octa.format.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import octa.format.FileSchema;
import octa.format.FileSchema.Evidence;
import octa.format.Notation;
import octa.format.infer.Shape.Node;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;
import org.jspecify.annotations.Nullable;

/**
 * Answers "which line first fails to fit this type?" after a text file has been closed. Each column keeps its witnesses:
 * the few values at which its inferred type had to widen. A scan may hold a million files, so they are packed into bytes.
 */
final class PackedValues implements FileSchema.Values {
    /** {@code fits} has a {@link Fit} bit for each type that holds the value; {@code whole} and {@code scale} count its digits. */
    private record Witness(Evidence evidence, int fits, int whole, int scale) {
        boolean has(int bits) {
            return (fits & bits) == bits;
        }
    }

    private final Shape shape;
    private final byte[] packed;
    private final int[] offsets;

    PackedValues(Shape shape, byte[] packed, int[] offsets) {
        this.shape = shape;
        this.packed = packed;
        this.offsets = offsets;
    }

    /**
     * Writes one column: the line of its first null, how its dates and numbers are spelled, and its witnesses. The
     * profile followed both decimal marks, so a witness that mattered only for the other mark is left out.
     */
    static void pack(Profile profile, boolean decimalComma, boolean grouped, ByteArrayOutputStream out) {
        long dates = profile.isEmpty() || (profile.fits() & Fit.DATES) == 0 ? 0 : profile.fits() & Fit.DATE_SPELLINGS;
        write(out, profile.firstNull());
        write(
                out,
                (dates / Fit.YEAR_FIRST_DASHES) << 2
                        | (grouped ? 2 : 0)
                        | (decimalComma && (profile.fits() & Fit.COMMA_NUMBERS) != 0 ? 1 : 0));
        int lastFits = -1;
        int lastDigits = -1;
        for (Profile.Witness witness : profile.witnesses()) {
            int fits = Fit.resolve(witness.fits(), decimalComma);
            boolean list = (fits & Fit.LIST) != 0;
            int digits = witness.digits() >> (decimalComma ? 2 * ValueParser.COMMA_SHIFT : 0) & 0xFFFF;
            if (fits != lastFits || digits != lastDigits) {
                byte[] value = witness.value().getBytes(UTF_8);
                write(out, witness.line());
                write(out, fits);
                write(out, list ? witness.digits() : digits & 0xFF);
                write(out, digits >> 8);
                write(out, value.length);
                out.writeBytes(value);
            }
            lastFits = fits;
            lastDigits = digits;
        }
    }

    @Override
    public boolean allFit(List<String> path, DataType type) {
        return firstMisfit(path, type).isEmpty();
    }

    @Override
    public Optional<Evidence> firstMisfit(List<String> path, DataType type) {
        Node node = shape.root();
        for (String step : path) {
            Node child = node.children().get(step);
            if (child == null) {
                // The file lacks this field. That fits any type, unless the parent is not a list or struct at all.
                int container = step.equals(ELEMENT) ? Fit.LIST : Fit.STRUCT;
                return Optional.ofNullable(firstWithout(node, container));
            }
            node = child;
        }
        return Optional.ofNullable(misfit(node, type));
    }

    @Override
    public OptionalLong firstNull(String column) {
        Node node = shape.root().children().get(column);
        long line = node == null ? 0 : read(bytesOf(node));
        return line == 0 ? OptionalLong.empty() : OptionalLong.of(line);
    }

    @Override
    public Notation notation(String column) {
        Node node = shape.root().children().get(column);
        if (node == null || node.type() == Simple.NULL) {
            return Notation.PLAIN;
        }
        ByteBuffer in = bytesOf(node);
        read(in);
        long bits = read(in);
        return new Notation((bits & 1) != 0, (bits & 2) != 0, Fit.dateFormats((bits >> 2) * Fit.YEAR_FIRST_DASHES));
    }

    private @Nullable Evidence misfit(Node node, DataType type) {
        if (node.type() == Simple.NULL || node.type().equals(type)) {
            return null;
        }
        return switch (type) {
            case Simple simple -> simple(node, simple);
            case DataType.Decimal decimal ->
                first(
                        node,
                        seen -> !seen.has(Fit.DECIMAL)
                                || seen.scale() > decimal.scale()
                                || seen.whole() > Math.max(0, decimal.precision() - decimal.scale()));
            case DataType.Time time -> firstWithout(node, Fit.TIME | bit(time.unit()));
            case DataType.Timestamp stamp ->
                firstWithout(
                        node, (stamp.zone() == null ? Fit.LOCAL_TIMESTAMP : Fit.ZONED_TIMESTAMP) | bit(stamp.unit()));
            case DataType.Dictionary dictionary -> misfit(node, dictionary.value());
            case DataType.RunEndEncoded encoded -> misfit(node, encoded.value());
            case DataType.ListOf list -> inside(node, firstWithout(node, Fit.LIST), list.element());
            case DataType.FixedSizeList list ->
                inside(node, first(node, seen -> !seen.has(Fit.LIST) || seen.whole() != list.size()), list.element());
            case DataType.MapOf map -> inside(node, firstWithout(node, Fit.STRUCT), map.value());
            case DataType.Struct struct -> struct(node, struct);
            case DataType.Union union -> union(node, union);
            case DataType.Duration _, DataType.FixedSizeBinary _ -> firstValue(node);
        };
    }

    private @Nullable Evidence simple(Node node, Simple type) {
        return switch (type) {
            case BOOLEAN -> firstWithout(node, Fit.BOOLEAN);
            case INT8 -> firstWithout(node, Fit.INT8);
            case INT16 -> firstWithout(node, Fit.INT16);
            case INT32 -> firstWithout(node, Fit.INT32);
            case INT64 -> firstWithout(node, Fit.INT64);
            case UINT8 -> firstWithout(node, Fit.UINT8);
            case UINT16 -> firstWithout(node, Fit.UINT16);
            case UINT32 -> firstWithout(node, Fit.UINT32);
            case UINT64 -> firstWithout(node, Fit.UINT64);
            case FLOAT16 -> firstWithout(node, Fit.FLOAT16);
            case FLOAT32 -> firstWithout(node, Fit.FLOAT32);
            case FLOAT64 -> firstWithout(node, Fit.FLOAT64);
            case DATE32, DATE64 -> firstWithout(node, Fit.DATE);
            case UTF8, LARGE_UTF8, UTF8_VIEW, BINARY, LARGE_BINARY, BINARY_VIEW ->
                node.type() instanceof DataType.Struct || !node.children().isEmpty() ? firstValue(node) : null;
            case NULL, INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME, INTERVAL_MONTH_DAY_NANO -> firstValue(node);
        };
    }

    /** Digits past the microsecond are let through, as inference itself does. */
    private static int bit(Unit unit) {
        return switch (unit) {
            case SECOND -> Fit.SECONDS;
            case MILLISECOND -> Fit.MILLISECONDS;
            case MICROSECOND -> 0;
            case NANOSECOND -> Fit.NANOSECONDS;
        };
    }

    private @Nullable Evidence inside(Node node, @Nullable Evidence own, DataType childType) {
        Evidence found = own;
        for (Node child : node.children().values()) {
            found = earlier(found, misfit(child, childType));
        }
        return found;
    }

    /** A field that only one side has is drift, so such objects do not fit. */
    private @Nullable Evidence struct(Node node, DataType.Struct struct) {
        if (!(node.type() instanceof DataType.Struct)) {
            return node.type() instanceof DataType.MapOf ? firstValue(node) : firstWithout(node, Fit.STRUCT);
        }
        var unmatched = new HashMap<>(node.children());
        Evidence found = null;
        for (Column field : struct.fields()) {
            Node child = unmatched.remove(field.name());
            found = earlier(found, child == null ? firstValue(node) : misfit(child, field.type()));
        }
        for (Node extra : unmatched.values()) {
            found = earlier(found, firstValue(extra.type() == Simple.NULL ? node : extra));
        }
        return found;
    }

    /** One member has to hold the whole column. The one that holds most of it names the misfit. */
    private @Nullable Evidence union(Node node, DataType.Union union) {
        Evidence latest = firstValue(node);
        for (Column member : union.members()) {
            Evidence found = misfit(node, member.type());
            if (found == null) {
                return null;
            }
            latest = latest == null || found.line() > latest.line() ? found : latest;
        }
        return latest;
    }

    private static @Nullable Evidence earlier(@Nullable Evidence one, @Nullable Evidence other) {
        return one == null || (other != null && other.line() < one.line()) ? other : one;
    }

    private @Nullable Evidence firstValue(Node node) {
        return first(node, _ -> true);
    }

    private @Nullable Evidence firstWithout(Node node, int bits) {
        return first(node, seen -> !seen.has(bits));
    }

    private @Nullable Evidence first(Node node, Predicate<Witness> isMisfit) {
        if (node.index() < 0) {
            return null;
        }
        ByteBuffer in = bytesOf(node);
        // The first null and the notation.
        read(in);
        read(in);
        while (in.hasRemaining()) {
            long line = read(in);
            int fits = (int) read(in);
            int whole = (int) read(in);
            int scale = (int) read(in);
            var value = new byte[(int) read(in)];
            in.get(value);
            var witness = new Witness(new Evidence(line, new String(value, UTF_8)), fits, whole, scale);
            if (isMisfit.test(witness)) {
                return witness.evidence();
            }
        }
        return null;
    }

    private ByteBuffer bytesOf(Node node) {
        int start = offsets[node.index()];
        return ByteBuffer.wrap(packed, start, offsets[node.index() + 1] - start);
    }

    private static void write(ByteArrayOutputStream out, long value) {
        long rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            out.write((int) rest | 0x80);
        }
        out.write((int) rest);
    }

    private static long read(ByteBuffer in) {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }
}
