package octa.database.postgres;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import octa.database.CellDecoder.Boxed;
import octa.database.CellDecoder.Floating;
import octa.database.CellDecoder.Whole;
import octa.database.ColumnType;
import octa.database.Jdbc;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import org.postgresql.core.Oid;

/** What each of PostgreSQL's types is to octa. One that is not named here comes as the server's text for it. */
final class PostgresTypes {
    /** {@code cast} follows the column's name in a query. */
    record Mapping(ColumnType type, String cast, Set<String> symbols) {
        Mapping(ColumnType type) {
            this(type, "", Set.of());
        }
    }

    /** The types that are sent in binary, which is exact and needs no calendar. A constant is named as its type is. */
    private enum Binary {
        BOOL(Oid.BOOL, Oid.BOOL_ARRAY),
        INT2(Oid.INT2, Oid.INT2_ARRAY),
        INT4(Oid.INT4, Oid.INT4_ARRAY),
        INT8(Oid.INT8, Oid.INT8_ARRAY),
        OID(Oid.OID, Oid.OID_ARRAY),
        FLOAT4(Oid.FLOAT4, Oid.FLOAT4_ARRAY),
        FLOAT8(Oid.FLOAT8, Oid.FLOAT8_ARRAY),
        NUMERIC(Oid.NUMERIC, Oid.NUMERIC_ARRAY),
        DATE(Oid.DATE, Oid.DATE_ARRAY),
        TIME(Oid.TIME, Oid.TIME_ARRAY),
        TIMESTAMP(Oid.TIMESTAMP, Oid.TIMESTAMP_ARRAY),
        TIMESTAMPTZ(Oid.TIMESTAMPTZ, Oid.TIMESTAMPTZ_ARRAY),
        INTERVAL(Oid.INTERVAL, Oid.INTERVAL_ARRAY),
        UUID(Oid.UUID, Oid.UUID_ARRAY),
        BYTEA(Oid.BYTEA, Oid.BYTEA_ARRAY),
        TEXT(Oid.TEXT, Oid.TEXT_ARRAY);

        final int oid;
        final int arrayOid;

        Binary(int oid, int arrayOid) {
            this.oid = oid;
            this.arrayOid = arrayOid;
        }

        static Optional<Binary> of(long oid) {
            return Stream.of(values()).filter(type -> type.oid == oid).findFirst();
        }
    }

    /** A row of {@code pg_type}. {@code base} is 0 unless it is a domain, and {@code element} unless it is an array. */
    private record Described(long base, int modifier, int dimensions, long element, Set<String> symbols) {}

    private static final String DESCRIBE = """
            SELECT typbasetype::int8, typtypmod, typndims,
              CASE WHEN typinput = 'pg_catalog.array_in'::regproc AND typdelim = ',' THEN typelem::int8 ELSE 0 END
            FROM pg_catalog.pg_type WHERE oid = ?::oid""";

    private static final String SYMBOLS =
            "SELECT enumlabel FROM pg_catalog.pg_enum WHERE enumtypid = ?::oid ORDER BY enumsortorder";

    /** A type's modifier counts the four bytes of a value's length too. */
    private static final int HEADER = 4;

    /** The widest decimal that files have stands for a numeric without limits. Its values are exact at any size. */
    private static final DataType ANY_NUMERIC = ColumnType.decimal(76, 38);

    /** Money is eight bytes, and nearly every locale gives it two places. */
    private static final DataType MONEY = ColumnType.decimal(19, 2);

    private final Map<Long, Described> described = new HashMap<>();

    /** For the driver's {@code binaryTransferEnable}. */
    static String binaryOids() {
        return Stream.of(Binary.values())
                .map(type -> type.oid + "," + type.arrayOid)
                .collect(Collectors.joining(","));
    }

    Mapping of(Jdbc sql, long oid, int modifier, int dimensions) throws SQLException {
        Optional<Binary> binary = Binary.of(oid);
        if (binary.isPresent()) {
            return new Mapping(binary(binary.get(), modifier));
        }
        return switch ((int) oid) {
            case Oid.VARCHAR -> new Mapping(ColumnType.TEXT.asComparable());
            case Oid.BPCHAR -> new Mapping(modifier < 0 ? ColumnType.TEXT : ColumnType.padded(modifier - HEADER));
            case Oid.JSON, Oid.JSONB -> new Mapping(ColumnType.JSON);
            case Oid.BIT ->
                new Mapping(
                        modifier == 1
                                ? ColumnType.of(Simple.BOOLEAN, new Whole(Simple.BOOLEAN, cell -> cell[0] - '0'))
                                : ColumnType.TEXT);
            // Its text depends on the server's locale.
            case Oid.MONEY ->
                new Mapping(ColumnType.of(MONEY, new Boxed(PostgresValues::numeric)), "::pg_catalog.numeric", Set.of());
            default -> {
                Described type = describe(sql, oid);
                yield type.base != 0
                        ? of(sql, type.base, type.modifier, type.dimensions)
                        : type.element != 0
                                ? array(sql, type.element, modifier, dimensions)
                                : new Mapping(ColumnType.TEXT, "", type.symbols);
            }
        };
    }

    private Mapping array(Jdbc sql, long element, int modifier, int dimensions) throws SQLException {
        Optional<Binary> binary = Binary.of(element);
        if (binary.isEmpty()) {
            Described type = describe(sql, element);
            if (type.base != 0) {
                return array(sql, type.base, type.modifier, dimensions);
            }
        }
        ColumnType item = binary.map(known -> binary(known, modifier))
                .orElse(element == Oid.BPCHAR && modifier >= 0 ? ColumnType.padded(0) : ColumnType.TEXT);
        DataType type = new DataType.ListOf(item.type());
        for (int depth = 1; depth < dimensions; depth++) {
            type = new DataType.ListOf(type);
        }
        // By way of the array's text, each element is what its own type prints.
        String cast = binary.map(known -> known.name().toLowerCase(Locale.ROOT)).orElse("text::pg_catalog.text");
        return new Mapping(
                ColumnType.of(type, new Boxed(cell -> PostgresValues.array(cell, item.decoder()))),
                "::pg_catalog." + cast + "[]",
                Set.of());
    }

    private static ColumnType binary(Binary type, int modifier) {
        return switch (type) {
            case BOOL -> whole(new Whole(Simple.BOOLEAN, cell -> cell[0]));
            case INT2 -> whole(new Whole(Simple.INT16, cell -> PostgresValues.int2(cell, 0)));
            case INT4 -> whole(new Whole(Simple.INT32, cell -> PostgresValues.int4(cell, 0)));
            case INT8 -> whole(new Whole(Simple.INT64, cell -> PostgresValues.int8(cell, 0)));
            case OID ->
                ColumnType.of(
                        Simple.UINT32,
                        new Whole(Simple.UINT32, cell -> Integer.toUnsignedLong(PostgresValues.int4(cell, 0))));
            case FLOAT4 ->
                ColumnType.of(
                                Simple.FLOAT32,
                                new Floating(Float.SIZE, cell -> Float.intBitsToFloat(PostgresValues.int4(cell, 0))))
                        .asComparable();
            case FLOAT8 ->
                ColumnType.of(
                                Simple.FLOAT64,
                                new Floating(
                                        Double.SIZE, cell -> Double.longBitsToDouble(PostgresValues.int8(cell, 0))))
                        .asComparable();
            case NUMERIC -> numeric(modifier);
            case DATE -> whole(new Whole(Simple.DATE32, PostgresValues::epochDay));
            case TIME -> whole(new Whole(ColumnType.TIME, cell -> PostgresValues.int8(cell, 0)));
            case TIMESTAMP ->
                whole(new Whole(ColumnType.LOCAL_TIMESTAMP, PostgresValues::epochMicros, PostgresValues::farTimestamp));
            case TIMESTAMPTZ ->
                whole(new Whole(ColumnType.INSTANT, PostgresValues::epochMicros, PostgresValues::farTimestamp));
            case INTERVAL -> ColumnType.of(Simple.INTERVAL_MONTH_DAY_NANO, new Boxed(PostgresValues::interval));
            case UUID -> ColumnType.uuid(ColumnType.BINARY.decoder()).asComparable();
            case BYTEA -> ColumnType.BINARY;
            case TEXT -> ColumnType.TEXT.asComparable();
        };
    }

    private static ColumnType whole(Whole decoder) {
        return ColumnType.of(decoder.type(), decoder).asComparable();
    }

    private static ColumnType numeric(int modifier) {
        if (modifier < HEADER) {
            return ColumnType.of(ANY_NUMERIC, new Boxed(PostgresValues::numeric))
                    .asComparable();
        }
        int precision = (modifier - HEADER) >> 16;
        // The scale is a signed number of eleven bits.
        int scale = (modifier - HEADER) << 21 >> 21;
        DataType type = ColumnType.decimal(precision, scale);
        return scale >= 0 && scale <= ColumnType.LONG_DIGITS
                ? whole(new Whole(type, cell -> PostgresValues.unscaled(cell, scale), PostgresValues::numeric))
                : ColumnType.of(type, new Boxed(PostgresValues::numeric)).asComparable();
    }

    private Described describe(Jdbc sql, long oid) throws SQLException {
        Described type = described.get(oid);
        if (type == null) {
            String id = Long.toString(oid);
            Set<String> symbols = new LinkedHashSet<>(sql.list(SYMBOLS, row -> row.getString(1), id));
            type = sql.list(
                            DESCRIBE,
                            row -> new Described(row.getLong(1), row.getInt(2), row.getInt(3), row.getLong(4), symbols),
                            id)
                    .getFirst();
            described.put(oid, type);
        }
        return type;
    }
}
