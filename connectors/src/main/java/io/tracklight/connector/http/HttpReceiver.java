package io.tracklight.connector.http;

import io.tracklight.connector.net.SizeLimit;
import io.tracklight.format.Formats;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.Spec;
import java.time.Duration;

/** Declares the receiver that polls a URL. */
public final class HttpReceiver implements ReceiverType {
    private static final Key<String> URL = Key.required(
                    "url", ValueType.TEXT, "The `http://` or `https://` URL to GET.")
            .asSecret();
    private static final Key<Duration> PERIOD = Key.optional(
                    "pollInterval",
                    ValueType.DURATION,
                    "From the start of one request to the start of the next. Default: `sparkParameter.interval`.")
            .alias("interval");
    private static final Key<Long> MAX_BODY_SIZE = Key.withDefault(
            "maxBodySize",
            ValueType.SIZE,
            "\"64MB\"",
            "The largest answer, unpacked. A larger one is dropped, with a warning.");
    private static final Spec SPEC = new Spec(
            "HttpReceiver",
            "receiver",
            "Polls a URL and reads the records in each answer.",
            """
            An answer is journalled once all of it has come. Where the server gives an `ETag` or `Last-Modified`, the \
            next request is conditional, and an unchanged document yields nothing. Redirects are followed, but headers \
            and credentials go to the model's host alone.

            An error page is not data: an answer whose status is not 2xx, or that is an HTML page, gives a warning and \
            no record. A failed connection, 408, 429 or 5xx is tried again after waits that grow to 5 s, or as \
            `Retry-After` asks; any other error at the next poll.

            Under `--once` the node finishes with its first good answer, and an error of the last kind stops the run.""",
            Endpoint.keysAfter(URL, PERIOD, MAX_BODY_SIZE, Formats.READER, Formats.METADATA));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public ReceiverPlan plan(Settings settings, PlanContext context) {
        Reading reading = Formats.reading(settings, context);
        Endpoint endpoint = Endpoint.of(settings, URL, context);
        Duration period = settings.find(PERIOD).orElse(context.interval());
        Poller.Answers answers =
                new Poller.Answers(SizeLimit.of(settings, MAX_BODY_SIZE, context), reading.takesFilesWhole());
        return new ReceiverPlan.Journalled(
                reading, (task, inlet) -> Poller.start(endpoint, period, answers, task, inlet));
    }
}
