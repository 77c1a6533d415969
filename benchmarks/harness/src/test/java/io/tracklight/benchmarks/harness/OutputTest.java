package io.tracklight.benchmarks.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.benchmarks.job.Format;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OutputTest {
    @Test
    void keyOrderAndTheSpellingOfNumbersDoNotMatter() throws IOException {
        assertThat(difference(
                        Format.GEOJSON, "{'properties':{'id':'a','x':1.50}}", "{'properties':{'x':15e-1,'id':'a'}}"))
                .isEmpty();
    }

    @Test
    void aNumberIsNotItsText() throws IOException {
        assertThat(difference(Format.GEOJSON, "{'properties':{'x':1.5}}", "{'properties':{'x':'1.5'}}"))
                .isPresent();
    }

    @Test
    void objectsMayInterleaveInAnyWay() throws IOException {
        assertThat(difference(Format.CSV, "a,1\nb,1\na,2", "b,1.0\na,1\n'a',2")).isEmpty();
    }

    @Test
    void orderWithinAnObjectMatters() throws IOException {
        assertThat(difference(Format.CSV, "a,1\na,2", "a,2\na,1")).contains("record 1 of a:\n  [a, 1.0]\n  [a, 2.0]");
    }

    @Test
    void anObjectThatOnlyOneSideHasIsADifference() throws IOException {
        assertThat(difference(Format.CSV, "a,1", "a,1\nb,1")).contains("record 1 of b:\n  (none)\n  [b, 1.0]");
    }

    private static Optional<String> difference(Format format, String one, String other) throws IOException {
        return read(format, one).differenceFrom(read(format, other));
    }

    private static Output read(Format format, String text) throws IOException {
        return Output.read(format, new BufferedReader(new StringReader(text.replace('\'', '"'))));
    }
}
