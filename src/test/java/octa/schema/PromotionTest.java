package octa.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.ParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import octa.schema.DataType.Dictionary;
import octa.schema.DataType.FixedSizeList;
import octa.schema.DataType.ListLayout;
import octa.schema.DataType.ListOf;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Struct;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PromotionTest {
    /** A type that starts with {@code ~} is inferred. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Int8; Int32 | Int32
            UInt8; UInt32 | UInt32
            UInt32; Int8 | Int64
            UInt64; Int8 | none
            Float16; Float32 | Float32
            Int16; Float32 | Float32
            Int32; Float32 | Float64
            Int32; UInt32; Float64 | Float64
            Int64; Float64 | none
            Int64; ~Float64 | none
            ~Int64; Float64 | Float64
            ~Int64; Int64; Float64 | none
            Decimal128(9, 2); Decimal128(10, 4) | Decimal128(11, 4)
            Decimal32(9, 0); Decimal32(9, 2) | Decimal64(11, 2)
            Decimal128(38, 0); Decimal128(38, 10) | Decimal256(48, 10)
            Decimal256(76, 0); Decimal128(3, 1) | none
            Decimal128(5, 2); Int32 | Decimal128(12, 2)
            Decimal128(5, 2); Float64 | none
            Null; Dictionary(Int8, Utf8) | Dictionary(Int8, Utf8)
            Dictionary(Int8, Utf8); Dictionary(Int16, Utf8) | Dictionary(Int16, Utf8)
            Dictionary(Int8, Utf8); Utf8View; LargeUtf8 | LargeUtf8
            FixedSizeBinary(4); FixedSizeBinary(8) | Binary
            Utf8; Int64 | none
            Utf8; Binary | none
            Boolean; Int8 | none
            Date32; Date64 | Date64
            Time32(Second); Time64(Microsecond) | Time64(Microsecond)
            Duration(Nanosecond); Duration(Second) | Duration(Nanosecond)
            Timestamp(Second, None); Timestamp(Nanosecond, None) | Timestamp(Nanosecond, None)
            Timestamp(Second, None); Timestamp(Second, Some("UTC")) | none
            Timestamp(Second, Some("+00:00")); Timestamp(Second, Some("UTC")) | Timestamp(Second, Some("UTC"))
            Timestamp(Second, Some("Asia/Tokyo")); Timestamp(Second, Some("UTC")) | none
            ~Date32; ~Timestamp(Microsecond, None) | Timestamp(Microsecond, None)
            Date32; Timestamp(Microsecond, None) | none
            List(Int8); LargeList(Int16) | LargeList(Int16)
            FixedSizeList(Int8, 2); FixedSizeList(Int16, 2) | FixedSizeList(Int16, 2)
            FixedSizeList(Int8, 2); FixedSizeList(Int8, 3) | List(Int8)
            Map(Utf8, Int8); Map(Utf8, Int64) | Map(Utf8, Int64)
            Struct(a: Int8); Struct(b: Utf8, a: Int16) | Struct(a: Int16, b: Utf8)
            Struct(a: Int8); Struct(a: Utf8) | none
            Union(Sparse, a: Int8); Union(Dense, a: Int16) | Union(Dense, a: Int16)
            Union(Dense, a: Int8); Union(Dense, b: Int8) | none
            """)
    void theCommonTypeLosesNothing(String names, String common) throws ParseException {
        List<Typed> types = new ArrayList<>();
        for (String name : names.split("; ", -1)) {
            types.add(new Typed(TypeNames.parse(name.replace("~", "")), name.startsWith("~")));
        }
        assertThat(Promotion.common(types).map(DataType::toString).orElse("none"))
                .isEqualTo(common);
    }

    /** Types of one family in one kind of wrapping, since unrelated ones hardly ever have a common type. */
    @Provide
    Arbitrary<List<Typed>> related() {
        Arbitrary<DataType> integers = Arbitraries.<DataType>of(Simple.values())
                .filter(type -> type.toString().matches("U?Int[0-9]+"));
        Arbitrary<Arbitrary<DataType>> families = Arbitraries.of(List.of(
                Arbitraries.oneOf(integers, Arbitraries.of(Simple.FLOAT16, Simple.FLOAT32, Simple.FLOAT64)),
                Arbitraries.oneOf(integers, AnyType.decimals()),
                Arbitraries.<DataType>of(Simple.UTF8, Simple.LARGE_UTF8, Simple.UTF8_VIEW, Simple.NULL),
                Arbitraries.oneOf(AnyType.timestamps(Arbitraries.of("UTC", "+00:00")), Arbitraries.just(Simple.DATE32)),
                AnyType.nested(1)));
        List<List<UnaryOperator<DataType>>> wrappings = List.of(
                List.of(
                        type -> type,
                        type -> new Dictionary(Simple.INT8, type),
                        type -> new Dictionary(Simple.UINT8, type)),
                List.of(
                        ListOf::new,
                        type -> new ListOf(ListLayout.LARGE_LIST_VIEW, type),
                        type -> new FixedSizeList(type, 2)),
                List.of(
                        type -> new Struct(List.of(new Column("a", type))),
                        type -> new Struct(List.of(new Column("b", type), new Column("a", type)))));
        return Combinators.combine(families, Arbitraries.of(wrappings))
                .flatAs((family, wrapping) -> Combinators.combine(
                                family, Arbitraries.of(wrapping), Arbitraries.of(true, false))
                        .as((type, wrap, inferred) -> new Typed(wrap.apply(type), inferred))
                        .list()
                        .ofMinSize(2)
                        .ofMaxSize(5));
    }

    @Property(seed = "4", tries = 2000)
    void promotionDoesNotDependOnTheOrderOfTheFiles(@ForAll("related") List<Typed> types, @ForAll Random random) {
        List<Typed> shuffled = new ArrayList<>(types);
        shuffled.add(types.getFirst());
        Collections.shuffle(shuffled, random);
        Optional<DataType> common = Promotion.common(types).map(PromotionTest::fieldsByName);
        Statistics.label("has a common type")
                .collect(common.isPresent())
                .coverage(share -> share.check(true).percentage(percent -> percent > 30));
        assertThat(Promotion.common(shuffled).map(PromotionTest::fieldsByName)).isEqualTo(common);
    }

    @Property(seed = "4", tries = 2000)
    void theCommonTypeHoldsEachOfTheTypesAsItIs(@ForAll("related") List<Typed> types) {
        Promotion.common(types)
                .ifPresent(common -> assertThat(types)
                        .allSatisfy(one -> assertThat(Promotion.common(List.of(new Typed(common, true), one))
                                        .map(Types::plain))
                                .contains(Types.plain(common))));
    }

    private static DataType fieldsByName(DataType type) {
        DataType mapped = Types.mapChildren(type, PromotionTest::fieldsByName);
        return mapped instanceof Struct struct
                ? new Struct(struct.fields().stream()
                        .sorted(Comparator.comparing(Column::name))
                        .toList())
                : mapped;
    }
}
