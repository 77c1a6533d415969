package io.tracklight.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersAndTimesTest {
    private static long parse(Times times, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return times.parse(bytes, 0, bytes.length);
    }

    @Test
    void doublesPrintShortestAndReadBackExactly() {
        SplittableRandom random = new SplittableRandom(5);
        for (int i = 0; i < 60_000; i++) {
            double scale = Math.pow(10, random.nextInt(-8, 23));
            double value =
                    switch (i % 4) {
                        case 0 -> random.nextDouble(-1, 1) * scale;
                        case 1 -> random.nextInt() / scale;
                        case 2 -> random.nextInt(2000) / 10.0 * 3.6;
                        default ->
                            Math.nextAfter(
                                    random.nextBoolean() ? scale : Math.scalb(1.0, random.nextInt(-20, 60)),
                                    random.nextInt(2) * 1e30);
                    };
            String text = Numbers.toString(value);
            assertThat(Double.parseDouble(text)).isEqualTo(value);
            assertThat(Numbers.parseDouble(text.getBytes(UTF_8), 0, text.length()))
                    .isEqualTo(value);
            assertThat(new BigDecimal(text).stripTrailingZeros().precision())
                    .as(text)
                    .isEqualTo(new BigDecimal(NumberOutput.toString(value, true))
                            .stripTrailingZeros()
                            .precision());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-", ".", "1e", "1.2.3", "NaN", "Infinity", "1e999", "0x10", "1d", "1 2"})
    void whatIsNoNumberIsRefused(String text) {
        assertThat(Numbers.parseDouble(text.getBytes(UTF_8), 0, text.length())).isNaN();
        assertThat(Numbers.parseLong(text.getBytes(UTF_8), 0, text.length(), new long[1], 0))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1700000000",
                "1700000000000",
                "1700000000000000",
                "1700000000.0",
                "2023-11-14T22:13:20Z",
                "2023-11-15 06:13:20",
                "2023-11-14T16:13:20.000-06:00",
                "20231114T231320+0100",
                "2023/11/14 22:13:20 UTC",
                " 2023-11-14T23:13:20,0+01 "
            })
    void usualSpellingsGiveOneInstant(String text) {
        assertThat(parse(Times.of(null, ZoneId.of("Asia/Shanghai")), text)).isEqualTo(1_700_000_000_000_000L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"01/02/2024", "2023-02-29", "2023-11-14T25:00", "20220108000000", "5", ""})
    void nothingIsGuessed(String text) {
        assertThat(parse(Times.of(null, ZoneId.of("UTC")), text)).isEqualTo(Times.NONE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "yyyy-MM-dd HH:mm:ss",
                "yyyyMMddHHmmss",
                "M/d/yyyy H:mm:ss.SSS",
                "yyyy年MM月dd日'T'HH:mm:ssXXX",
                "dd MMM yyyy hh:mm:ss a"
            })
    void patternsAgreeWithTheJdk(String pattern) {
        ZoneId zone = ZoneId.of("America/Chicago");
        DateTimeFormatter jdk =
                DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).withZone(zone);
        Times times = Times.of(pattern, zone);
        assertThat(Times.problemReading(pattern)).isEmpty();
        for (long second = 1_678_000_000; second < 1_700_000_000; second += 3331) {
            String text = jdk.format(Instant.ofEpochSecond(second));
            assertThat(times.toString(second * 1_000_000)).isEqualTo(text);
            assertThat(parse(times, text))
                    .isEqualTo(Instant.from(jdk.parse(text)).getEpochSecond() * 1_000_000);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"YYYY-MM-dd", "yyyy-MM-DD", "yyyy-MM-dd hh:mm", "yyyy-mm-dd", "HH:mm", "epochHours"})
    void patternsThatWouldMisreadAreRefused(String pattern) {
        assertThat(Times.problemReading(pattern)).isPresent();
    }
}
