package octa.format.infer;

import static octa.format.text.Texts.column;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import octa.format.FileSchema.Evidence;
import octa.format.FileSchema.Values;
import octa.schema.DataType;

class ValuesPropertiesTest {
    @Property(seed = "3", tries = 300)
    void theFirstMisfitOfADecimalIsTheOneThatBigDecimalFinds(@ForAll long seed) throws IOException {
        var random = new Random(seed);
        List<BigDecimal> numbers = Stream.generate(() ->
                        new BigDecimal(BigInteger.valueOf(random.nextLong() >> random.nextInt(64)), random.nextInt(6)))
                .limit(8)
                .toList();
        int scale = random.nextInt(6);
        int precision = scale + random.nextInt(1, 20);
        Optional<Evidence> expected = IntStream.range(0, numbers.size())
                .filter(i -> numbers.get(i).stripTrailingZeros().scale() > scale
                        || numbers.get(i).setScale(scale).precision() > precision)
                .mapToObj(i -> new Evidence(i + 2, numbers.get(i).toString()))
                .findFirst();
        Values values = column(numbers.stream().map(BigDecimal::toString).toArray(String[]::new))
                .values();
        assertThat(values.firstMisfit(List.of("v"), new DataType.Decimal(128, precision, scale)))
                .isEqualTo(expected);
    }
}
