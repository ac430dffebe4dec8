package octa.data.cell;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FloatSpellingsTest {
    @Test
    void theQuickArithmeticAgreesWithTheExact() {
        var random = new Random(5);
        for (int round = 0; round < 50_000; round++) {
            int places = random.nextInt(FloatSpellings.MAX_PLACES + 1);
            long unscaled =
                    random.nextLong(-999_999_999_999_999_999L, 1_000_000_000_000_000_000L) >> random.nextInt(50);
            if (round % 2 == 0) {
                // Most random digits stand for no float, so these are printed from one.
                unscaled = new BigDecimal(BigDecimal.valueOf(unscaled, places).doubleValue())
                        .setScale(places, RoundingMode.HALF_EVEN)
                        .unscaledValue()
                        .longValue();
            }
            BigDecimal number = BigDecimal.valueOf(unscaled, places);
            assertThat(FloatSpellings.nearest(unscaled, places))
                    .as("%s", number)
                    .isEqualTo(number.doubleValue());
            for (int bits : new int[] {32, 64}) {
                assertThat(Double.valueOf(FloatSpellings.standsFor(unscaled, places, bits) + 0.0))
                        .as("%s in %d bits", number, bits)
                        .isEqualTo(Double.valueOf(FloatSpellings.standsFor(number, bits) + 0.0));
            }
        }
    }
}
