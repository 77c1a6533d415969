package io.tracklight.compiler.check;

import static io.tracklight.compiler.Models.console;
import static io.tracklight.compiler.Models.error;
import static io.tracklight.compiler.Models.file;
import static io.tracklight.compiler.Models.filter;
import static io.tracklight.compiler.Models.geofence;
import static io.tracklight.compiler.Models.messages;
import static io.tracklight.compiler.Models.model;
import static io.tracklight.compiler.Models.plan;
import static io.tracklight.compiler.Models.with;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.compiler.Compilation;
import io.tracklight.compiler.InModelFolder;
import io.tracklight.model.Diagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MergeTest extends InModelFolder {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            'nType': 'TEXT'     | 'nType': 'INT64'                   | field 1 is `id` (TEXT) in `a`, but `id` (INT64) in `b`
            'DOUBLE'}]          | 'DOUBLE'}, {'name': 'v', 'source': 3, 'nType': 'INT'}] | only `b` has `v` (INT32)
            'idFieldName': 'id' | 'idFieldName': 'id', 'epsg': 3857  | `epsg` is 4326 in `a`, but 3857 in `b`
            'idFieldName': 'id' | 'title': 'no ID'                   | the feature ID is `id` in `a`, but absent in `b`
            """)
    void differingMetadataShowTheDifference(String inA, String inB, String difference) {
        Diagnostic error = error(compile(
                model(file("a"), file("b").replace(inA, inB), filter("f", "[v] > 1", "a", "b"), console("out", "f"))));

        assertThat(error.message()).isEqualTo("`f` merges `a` and `b`, whose metadata differ");
        assertThat(error.hint().lines()).first().isEqualTo(difference);
    }

    @Test
    void otherRulesForTimesAreAWarning() {
        String timed = "'DOUBLE'}, {'name': 't', 'source': 3, 'nType': 'DATETIME'}]";
        Compilation compilation = compile(model(
                file("a").replace("'DOUBLE'}]", timed),
                file("b").replace("'DOUBLE'}]", timed + ", 'dateTimeFormat': 'epochSeconds'"),
                console("out", "a", "b")));

        assertThat(plan(compilation).node("out").output().time().format()).isNull();
        assertThat(messages(compilation)).containsExactly("`out` merges `a` and `b`, whose rules for times differ");
    }

    @Test
    void aMergedStatusHoldsTheWordsOfBothGeofences() {
        Compilation compilation = compile(model(
                file("in"),
                with("'statuses': ['ENTER']", geofence("a", "in")),
                with("'statuses': ['EXIT']", geofence("b", "in")),
                console("out", "a", "b")));

        assertThat(plan(compilation).node("out").output().fields())
                .filteredOn(field -> field.name().equals("geoStatus"))
                .flatExtracting(field -> field.vocabulary().words())
                .containsExactly("ENTER", "EXIT");
    }
}
