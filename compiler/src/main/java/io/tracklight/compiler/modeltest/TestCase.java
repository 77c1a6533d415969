package io.tracklight.compiler.modeltest;

import io.tracklight.model.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * One test of a file.
 *
 * @param end whether the input ends after the last step, which closes the open windows
 * @param json where it stands in its file
 */
record TestCase(
        String name,
        Map<String, String> variables,
        Instant clock,
        List<Step> input,
        boolean end,
        List<Expectation> expected,
        Matching matching,
        Json.Members json) {}
