package io.tracklight.compiler.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.model.Diagnostic;
import io.tracklight.model.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class DiagnosticRendererTest {
    private static Diagnostic about(String word, String text, String message) {
        int from = text.indexOf(word);
        return new Diagnostic(
                Diagnostic.Severity.ERROR,
                new Span("m.streaming", text, from, from + word.length()),
                message,
                "first\nsecond");
    }

    private static List<String> lines(Diagnostic diagnostic) {
        return new DiagnosticRenderer(false).render(diagnostic).lines().toList();
    }

    @Test
    void quotesTheLineAndUnderlinesThePlace() {
        assertThat(lines(about("[sped]", "{\r\n\t\"filter\": \"[sped] > 5\",\r\n}", "unknown field `sped`")))
                .containsExactly(
                        "m.streaming:2:13: error: unknown field `sped`",
                        "  |",
                        "2 |     \"filter\": \"[sped] > 5\",",
                        "  |                ^^^^^^",
                        "  = hint: first",
                        "          second");
    }

    @Test
    void wideCharactersTakeTwoCells() {
        assertThat(lines(about("速度", "名 速度", "")).get(3)).isEqualTo("  |    ^^^^");
    }

    @Test
    void aLongLineIsCutAroundThePlace() {
        List<String> lines = lines(about("here", "a".repeat(5000) + "here" + "z".repeat(5000), ""));

        assertThat(lines.get(2)).startsWith("1 | ...aaa").endsWith("zzz...").hasSizeLessThan(140);
        assertThat(lines.get(3).indexOf("^^^^")).isEqualTo(lines.get(2).indexOf("here"));
    }

    @Test
    void controlCharactersStayText() {
        List<String> lines = lines(about("here", "\u001b[2J here", "bad\n\u001b[2J"));

        assertThat(lines.get(0)).endsWith("bad\\u000a\\u001b[2J");
        assertThat(lines.get(2)).isEqualTo("1 | \\u001b[2J here");
        assertThat(lines.get(3).indexOf('^')).isEqualTo(lines.get(2).indexOf("here"));
    }

    @Test
    void aFloodOfWarningsHidesNoError() {
        Diagnostic error = about("b", "a b c", "bad");
        List<Diagnostic> flood = new ArrayList<>(
                Collections.nCopies(600, new Diagnostic(Diagnostic.Severity.WARNING, error.span(), "odd", "")));
        flood.add(error);

        assertThat(new DiagnosticRenderer(false).render(flood))
                .contains("error: bad")
                .endsWith("not shown: 101 warnings\n\n");
    }

    @Test
    void colourAddsNothingButColour() {
        Diagnostic diagnostic = about("b", "a b c", "bad");
        String coloured = new DiagnosticRenderer(true).render(diagnostic);

        assertThat(coloured).contains("\u001b[1;31merror:");
        assertThat(coloured.replaceAll("\u001b\\[[0-9;]*m", "").lines()).isEqualTo(lines(diagnostic));
    }
}
