package io.tracklight.compiler.modeltest;

import io.tracklight.compiler.ModelText;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Json;
import io.tracklight.model.JsonReader;
import io.tracklight.model.Span;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one node must put out, or reject.
 *
 * @param written the list in the test, or the name of the file that holds it
 * @param file where the records are kept; null if they stand in the test
 */
record Expectation(
        Outlet outlet,
        Span nodeSpan,
        Json written,
        @Nullable Path file) {
    /** Empty where a problem has been reported. */
    Optional<List<Json.Members>> records(Diagnostics diagnostics) throws IOException {
        Optional<Json> list = file == null
                ? Optional.of(written)
                : JsonReader.read(file.toString(), ModelText.read(file).text(), diagnostics);
        if (list.orElse(null) instanceof Json.Items items
                && items.items().stream().allMatch(Json.Members.class::isInstance)) {
            return Optional.of(
                    items.items().stream().map(Json.Members.class::cast).toList());
        }
        list.ifPresent(wrong -> diagnostics.error(
                wrong.span().start(),
                "expected records must be a list of objects",
                "each object names the fields that matter, as in `[{\"id\": \"bus 7\"}]`; `[]` expects none"));
        return Optional.empty();
    }
}
