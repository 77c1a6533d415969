package io.tracklight.expression;

import static io.tracklight.data.FieldType.ANY;
import static io.tracklight.data.FieldType.DOUBLE;
import static io.tracklight.data.FieldType.INT32;
import static io.tracklight.data.FieldType.TEXT;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.data.Field;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            1 + 2 * 3 - -4 -> 11
            [seats]-1 -> 39
            -[speed] -> -12.5
            true || true && false -> true
            [SPEED] <> 1 and not [seats] < = 39 -> true
            [id] IN 1, 3 , 7 && [speed] > 100 -> false
            [id] IN ["007", 8] -> false
            [seats] IN ('40', 2) -> true
            [speed] IN 12.5,3 -> true
            [line] = AB-123 || [line] = 7A || [line] = OR || [line] = 北京 -> false
            ([line] MATCHES ^[A-Z)](2|3)9$) && [seats] = 40 -> true
            [line] MATCHES N.* && [speed] > 50 -> false
            [seats] MATCHES '4\\d' -> true
            [line] MATCHES N2 -> false
            [line] MATCHES (?i)n[0-9一-龥]+ -> true
            ISNULL([driver]) && EXISTS [line] && [line] IS NOT NULL -> true
            ([colour] EXISTS) && [colour] > 5 -> false
            [trip]['stops'][1] -> Angel
            [trip.stops.2] ISNULL && [trip.stops[1]] EXISTS -> true
            -9223372036854775808 + 1 -> -9223372036854775807
            9007199254740993 > 9007199254740992.0 -> true
            9223372036854775807 < 9223372036854775808.0 -> true
            substring('a😀bc', 1, 2) + substring('abc', -1) -> 😀bc
            length('a😀') + indexOf('😀ab', 'b') + length([trip.stops]) -> 6
            upper(trim(' i ')) + lower('É') + replace('a.b.', '.', '--') -> Iéa--b--
            get(split('a,,b', ','), [seats] - 38) -> b
            startsWith([line], 'N') && endsWith([line], '29') && contains([line], '2') -> true
            round(-2.5) + floor(1.9) + ceil(1.1) + toInt(-1.9) + abs(-10) -> 9
            round(2.675, 2) -> 2.68
            min([seats], 50, 45) + max([speed], 2) + pow(2, 3) + sqrt(16) -> 64.5
            coalesce(sqrt(-1), ln(0), pow(0, -1), round(degrees(atan2(1, 1)))) -> 45
            toBoolean('TRUE') && !toBoolean(0) -> true
            concat(year([time]), month([time]), day([time]), dayOfWeek([time]), minute([time])) -> 202451330
            secondsBetween(parseTime('1/5/2024 10:00', 'd/M/yyyy HH:mm', '+02:00'), [time]) -> 1800
            fromEpochMillis(epochMillis([time])) = toTime(epochSeconds([time])) -> true
            round(distance(0, 0, 0, 90)) -> 10001966
            x(position()) -> -0.1276
            """)
    void computes(String text, String expected) {
        assertThat(Table.BUS.values(text, TEXT)).containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '~', textBlock = """
            [sped] > 5 -> [sped] -> unknown field `sped` -> did you mean `speed`?
            speed > 5 -> speed -> unknown name -> `[speed]`
            [line] * 2 -> [line] -> `*` needs a number here, but `[line]` is TEXT -> toDouble([line])
            [line] > 5 -> [line] > 5 -> cannot compare -> toDouble([line])
            [speed] = fast -> fast -> `[speed]` is a number, but `fast` is not -> toText
            [time] > 'noon' -> 'noon' -> is a time -> in quotes
            [speed] && true -> [speed] -> needs true or false -> [speed] > 0
            1 < [x] < 5 -> < -> cannot be chained -> &&
            [x] > 1 & [y] > 1 -> & -> expected an operator -> `&&`
            ([x] > 1 -> ( -> never closed -> add `)`
            [line] = 'N29 -> 'N29 -> no closing quote -> end it
            [line] = Night Bus -> Bus -> expected an operator -> quotes
            [line] IN [trip] -> [trip] -> fixed values -> contains
            [line] MATCHES (?=a) -> (?=a) -> bad regular expression -> RE2
            [line] MATCHES ((a{999}){999}){999} -> ((a{999}){999}){999} -> too large -> IN
            [line] MATCHES (?i)[a-\\x{ffff}] -> (?i)[a-\\x{ffff}] -> ignores case -> lower
            [line] MATCHES (?si)\\x{1c80} -> (?si)\\x{1c80} -> ignores case -> lower
            rund([x]) -> rund -> unknown function -> `round`
            now() -> now -> unknown function -> replay
            sqrt(1, 2) -> sqrt(1, 2) -> cannot take 2 arguments -> sqrt(number)
            if(true, 1, 'a') -> 'a' -> the choice before it is INT64 -> toInt
            hour([time], 'Mars') -> 'Mars' -> unknown time zone -> Asia/Shanghai
            [driver] = null -> [driver] = null -> always false -> ISNULL
            [line] = driver -> driver -> taken as a word -> `[driver]`
            """)
    void pointsAtTheMistake(String text, String place, String message, String hint) {
        assertThat(Table.BUS.diagnostics(text)).singleElement().satisfies(found -> {
            assertThat(text.substring(found.span().from(), found.span().to())).isEqualTo(place);
            assertThat(found.message()).contains(message);
            assertThat(found.hint()).contains(hint);
        });
    }

    @Test
    void anArrayHoldsANumberHoweverItIsWritten() {
        Table table = Table.EMPTY.with("items", ANY, List.of(2L), List.of(2.0), List.of(2.5, "2"));
        for (String text : List.of("contains([items], 2)", "contains([items], 2.0)")) {
            assertThat(table.values(text)).containsExactly(true, true, false);
        }
    }

    @Test
    void reportsSeparateMistakesTogether() {
        assertThat(Table.BUS.diagnostics("[a] > 1 && [line] * 2 > 1 || nope(1)"))
                .hasSize(3);
    }

    @Test
    void aWordThatTheFieldCannotHoldIsAnError() {
        Field status = new Field("status", TEXT).limitedTo(Set.of("ENTER", "EXIT"), "see `statusValues`");
        Table table = Table.EMPTY.with(status, "EXIT");
        for (String text : List.of("[status] = enter", "'Leave' != [status]", "[status] IN EXIT,1")) {
            assertThat(table.diagnostics(text)).singleElement().satisfies(found -> assertThat(found.hint())
                    .contains("`ENTER`", "statusValues"));
        }
        assertThat(table.values("[status] IN ENTER,EXIT")).containsExactly(true);
    }

    @Test
    void onlyRowsThatTakeABranchCanFailInIt() {
        Table table = Table.EMPTY.with("t", TEXT, "4", "n/a", "x", null);
        Table.Failed failed = new Table.Failed("a value is not a whole number");
        assertThat(table.values("if([t] = 'n/a', 0, toInt([t]))")).containsExactly(4L, 0L, failed, null);
        assertThat(table.values("[t] = 'n/a' || toInt([t]) > 5")).containsExactly(false, true, failed, false);
    }

    @Test
    void aValueMustFitItsField() {
        assertThat(Table.EMPTY.with("d", DOUBLE, 2.0, 2.5, 3e9, null).values("[d]", INT32))
                .containsExactly(
                        2L,
                        new Table.Failed("a value is not a whole number"),
                        new Table.Failed("a value does not fit INT32"),
                        null);
    }

    @Test
    void anyValuesAreTypedRowByRow() {
        Table table = Table.EMPTY.with("v", ANY, 9007199254740993L, 1.5, "abc", true, null);
        Table.Failed failed = new Table.Failed("a value has the wrong type");
        assertThat(table.values("[v] + 2")).containsExactly(9007199254740995L, 3.5, failed, failed, null);
        assertThat(table.values("[v] = abc || [v] = true")).containsExactly(false, false, true, true, false);
        assertThat(table.values("[v] NOT IN (1.5, abc)")).containsExactly(true, false, false, true, false);
    }

    @Test
    void listsAndChainsMayHaveThousandsOfItems() {
        Table table = Table.EMPTY.with("id", TEXT, "9999", "10000");
        List<String> ids = IntStream.range(0, 10_000).mapToObj(String::valueOf).toList();
        assertThat(table.values("[id] IN " + String.join(",", ids))).containsExactly(true, false);
        assertThat(table.values("[id] = " + String.join(" || [id] = ", ids))).containsExactly(true, false);
    }

    @Test
    void refusesWhatIsPastALimit() {
        assertThat(Table.BUS.values("abs(".repeat(199) + "[seats]" + ")".repeat(199)))
                .containsExactly(40L);
        for (String level : List.of("(", "!", "-", "abs(", "1+", "[trip].a+")) {
            assertThat(Table.BUS.diagnostics(level.repeat(10_000) + "1").toString())
                    .contains("nested more than 200");
        }
        assertThat(Table.BUS.diagnostics(" ".repeat(Parser.LONGEST) + "1").toString())
                .contains("longer than");
    }

    @Test
    @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void patternsTakeLinearTime() {
        Table table = Table.EMPTY.with("t", TEXT, "a".repeat(20_000));
        assertThat(table.values("[t] MATCHES (a+)+b")).containsExactly(false);
        assertThat(table.values("[t] MATCHES (a?){900}")).containsExactly(false);
    }
}
