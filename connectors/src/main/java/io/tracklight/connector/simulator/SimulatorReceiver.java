package io.tracklight.connector.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.TimeRules;
import io.tracklight.format.Formats;
import io.tracklight.model.Binder;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Spelling;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.Spec;
import io.tracklight.node.Unplannable;
import io.tracklight.text.Times;
import io.tracklight.time.EventTimes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Declares the receiver of made-up positions. */
public final class SimulatorReceiver implements ReceiverType {
    private static final int REPORTS_IN_ONE_RUN = 100;
    private static final Instant FIXED_START = Instant.ofEpochSecond(1_704_067_200);

    private static final Key<Integer> OBJECTS =
            Key.withDefault("objects", ValueType.whole(1, Integer.MAX_VALUE), "10", "How many objects there are.");
    private static final Key<Integer> SEED = Key.withDefault(
            "seed", ValueType.whole(Integer.MIN_VALUE, Integer.MAX_VALUE), "1", "The same seed gives the same tracks.");
    private static final Key<Double> SPEED =
            Key.withDefault("speed", ValueType.NUMBER, "50", "The objects' speed in km/h.");
    private static final Key<Duration> PERIOD =
            Key.withDefault("period", ValueType.DURATION, "\"1s\"", "The time between an object's reports.");
    private static final Key<Integer> REPORTS = Key.optional(
            "reports",
            ValueType.whole(1, Integer.MAX_VALUE),
            "How many reports each object sends. By default there is no end, or 100 under `--once`.");
    private static final Key<Boolean> PACED = Key.optional(
            "paced",
            ValueType.BOOLEAN,
            "Whether reports wait for their time, or come at full speed. By default true, except under `--once`.");
    private static final Key<String> START = Key.optional(
            "startTime",
            ValueType.TEXT,
            "The time of the first reports, in ISO 8601. By default the first start of a paced run, else"
                    + " `2024-01-01T00:00:00Z`.");

    private static final Spec SPEC = new Spec(
            "SimulatorReceiver",
            "receiver",
            "Makes up objects that move in a box or along routes, for demos and load tests.",
            """
            Needs no `reader` or `metadata`. The records have the fields `id` (`sim-1`, `sim-2` and so on), `x`, `y` and \
            `time`, which are the feature ID, the point and the event time. All objects report together, once in each \
            `period`.

            In a box they move in straight lines and bounce off the sides. On a route, the first object starts at its \
            start and the others anywhere along it. Lines are straight in the CRS, so over hundreds of kilometres the \
            speed on the ground drifts from `speed`.

            A restart goes on after the last checkpointed report, with the same times and event IDs; a paced run does \
            not make up for the time that it was down.""",
            List.of(
                    OBJECTS,
                    SEED,
                    GroundKeys.BOX,
                    GroundKeys.ROUTES,
                    GroundKeys.EPSG,
                    SPEED,
                    PERIOD,
                    REPORTS,
                    PACED,
                    START));

    /** At full speed, the made-up time soon passes the real one. */
    private static final String RECORDS = """
            {"reader": {"className": "CSVFormatter"},
             "metadata": {"epsg": EPSG, "idFieldName": "id", "timeFieldName": "time", "maxAhead": "36525d",
              "fieldInfos": [{"name": "id", "source": "0", "nType": "TEXT"},
                             {"name": "x", "source": "1", "nType": "DOUBLE"},
                             {"name": "y", "source": "2", "nType": "DOUBLE"},
                             {"name": "time", "source": "3", "nType": "DATETIME"}]}}""";

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public ReceiverPlan plan(Settings settings, PlanContext context) {
        Ground ground = new GroundKeys(settings, context).ground();
        if (settings.get(PERIOD).isZero()) {
            throw context.refuse(
                    settings.span(PERIOD), "`period` must be more than 0", "for full speed, set `paced` to false");
        } else if (settings.get(SPEED) < 0) {
            throw context.refuse(settings.span(SPEED), "`speed` cannot be negative", "give it in km/h");
        }
        Optional<Instant> start = settings.find(START).map(text -> start(text, settings, context));
        int epsg = settings.get(GroundKeys.EPSG);
        Fleet fleet = new Fleet(
                settings.get(OBJECTS),
                settings.get(SEED),
                ground,
                epsg == GroundKeys.WGS84,
                settings.get(SPEED) / 3.6,
                settings.get(PERIOD));
        Settings records = new Binder(context.diagnostics())
                .bind(RECORDS.replace("EPSG", Integer.toString(epsg)), List.of(Formats.READER, Formats.METADATA))
                .orElseThrow(Unplannable::new);
        return new ReceiverPlan.Rewinding(Formats.reading(records, context), 1, true, (task, positions) -> {
            boolean paced = settings.find(PACED).orElse(!task.once());
            long reports = settings.find(REPORTS)
                    .map(Integer::longValue)
                    .orElse(task.once() ? REPORTS_IN_ONE_RUN : Long.MAX_VALUE);
            Instant first = start.orElse(paced ? null : FIXED_START);
            return new Simulation(fleet, new Simulation.Schedule(first, reports, paced), task, positions);
        });
    }

    private static Instant start(String text, Settings settings, PlanContext context) {
        byte[] bytes = text.getBytes(UTF_8);
        long micros = Times.of(TimeRules.DEFAULT).parse(bytes, 0, bytes.length);
        if (micros == Times.NONE) {
            throw context.refuse(
                    settings.span(START), Spelling.quote(text) + " is no time", "write it as \"2024-01-01T08:00:00Z\"");
        }
        return EventTimes.instant(micros);
    }
}
