package io.tracklight.compiler.modeltest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Batch;
import io.tracklight.dryrun.DryRun;
import io.tracklight.format.Formats;
import io.tracklight.format.json.JsonSyntax;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Json;
import io.tracklight.model.JsonReader;
import io.tracklight.node.Encoder;
import io.tracklight.node.NodeFailure;
import io.tracklight.plan.Plan;
import io.tracklight.plan.Secrets;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The records that left the nodes in one test. Every rejection is kept, and the output of the watched nodes. */
final class Transcript implements DryRun.Listener {
    private final Set<String> watched;
    private final Secrets secrets;
    private final DryRun run;
    private final Map<String, Encoder> encoders = new HashMap<>();
    private final Map<Outlet, List<Json.Members>> records = new LinkedHashMap<>();

    private Transcript(Plan plan, Instant clock, Set<String> watched) {
        this.watched = watched;
        this.secrets = plan.secrets();
        this.run = new DryRun(plan, clock, this);
    }

    /** Runs a test whose receivers are known to be the plan's. */
    static Transcript of(Plan plan, TestCase test, Set<String> watched, String onlyReceiver) throws IOException {
        Transcript transcript = new Transcript(plan, test.clock(), watched);
        for (Step step : test.input()) {
            if (step instanceof Step.Input input) {
                input.feed(transcript.run, Objects.toString(input.to(), onlyReceiver));
            } else {
                transcript.run.pass(((Step.Wait) step).time());
            }
        }
        if (test.end()) {
            transcript.run.finish();
        }
        return transcript;
    }

    /** Those through which any record went. */
    Set<Outlet> outlets() {
        return records.keySet();
    }

    List<Json.Members> at(Outlet outlet) {
        return records.getOrDefault(outlet, List.of());
    }

    @Override
    public void emitted(String node, Batch batch) {
        if (watched.contains(node)) {
            Encoder.Encoded encoded = encoders.computeIfAbsent(node, name -> Formats.json(run.output(name)))
                    .encode(batch);
            for (int row = 0; row < encoded.count(); row++) {
                add(new Outlet(node, Outlet.Kind.OUTPUT), new String(encoded.message(row), UTF_8));
            }
        }
    }

    @Override
    public void rejected(String node, Batch batch, int row, String reason, String detail) {
        int origin = batch.origin(row);
        add(
                new Outlet(node, Outlet.Kind.REJECTS),
                "{\"reason\":%s,\"detail\":%s,\"place\":%s,\"text\":%s}"
                        .formatted(
                                quote(reason),
                                quote(detail),
                                quote(batch.origins().describe(origin)),
                                quote(String.valueOf(batch.origins().texts().get(origin)))));
    }

    private String quote(String text) {
        return JsonSyntax.quote(secrets.hide(text));
    }

    private void add(Outlet outlet, String record) {
        Diagnostics diagnostics = new Diagnostics();
        Json json = JsonReader.read(outlet.node(), record, diagnostics)
                .orElseThrow(() -> new NodeFailure("a record of `" + outlet.node() + "` cannot be compared: "
                        + diagnostics.all().get(0).message()));
        records.computeIfAbsent(outlet, first -> new ArrayList<>()).add((Json.Members) json);
    }
}
