package io.tracklight.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class PanelTest {
    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
    private final Panel panel = new Panel(new PrintStream(screen, true, UTF_8), 4);
    private final PrintStream records = new PrintStream(panel.above(screen), true, UTF_8);

    @Test
    void isErasedBeforeARecordIsPrinted() {
        panel.show(List.of("one", "two"));
        screen.reset();

        records.print("record\n");

        assertThat(screen.toString(UTF_8)).isEqualTo("\r\033[2A\033[Jrecord\n");
    }

    @Test
    void staysAwayUntilARecordsLineHasEnded() {
        records.print("half a rec");
        panel.show(List.of("counts"));
        records.print("ord\n");
        panel.show(List.of("counts"));

        assertThat(screen.toString(UTF_8)).startsWith("half a record\n").contains("counts\n");
    }

    @Test
    void writesNothingWhileNothingChanges() {
        panel.show(List.of("counts"));
        screen.reset();

        panel.show(List.of("counts"));

        assertThat(screen.size()).isZero();
    }

    @Test
    void neverOutgrowsTheTerminal() {
        panel.show(List.of("a", "b", "c", "d", "e"));

        assertThat(screen.toString(UTF_8)).contains("a\nb\nc\n").doesNotContain("d");
    }
}
