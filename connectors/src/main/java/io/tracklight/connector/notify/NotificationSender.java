package io.tracklight.connector.notify;

import io.tracklight.connector.http.Endpoint;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.expression.Template;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.SenderType;
import io.tracklight.node.Spec;
import io.tracklight.node.StudioLink;
import io.tracklight.time.EventTimes;
import java.net.URL;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Declares the sender of notifications. */
public final class NotificationSender implements SenderType {
    private static final Key<Text> TITLE = Key.required("title", ValueType.NAME, "The title, with `[field]` places.");
    private static final Key<Text> TEXT = Key.withDefault(
            "text", ValueType.NAME, "\"\"", "The text, with `[field]` places. `[[` is a bracket, and null is empty.");
    private static final Key<Duration> QUIET =
            Key.optional("quietPeriod", ValueType.DURATION, "How long an object gets no further notification.");
    private static final Key<List<Text>> KEY_FIELDS = Key.optional(
            "keyFieldNames",
            ValueType.listOf(ValueType.NAME),
            "The fields that tell objects apart for the quiet period. By default the feature ID; `[]` for none.");
    static final Key<String> URL = Key.optional(
                    "url",
                    ValueType.TEXT,
                    "A webhook's `http(s)://` URL, or a mail server as `smtp://host:587` or `smtps://host:465`. Without it,"
                            + " notifications show among the run's messages, and in the inbox of the run's studio.")
            .asSecret();

    private static final Spec SPEC = new Spec(
            "NotificationSender",
            "sender",
            "Sends a title and a text by e-mail, to a webhook or to the studio's inbox, with a quiet period for each object.",
            """
            A webhook gets a POST of `{"title", "text", "eventId", "node", "place", "record"}`, and its answers count \
            as for `HttpSender`. A studio's inbox is the webhook `http://HOST:8800/api/inbox`. An e-mail is plain text, \
            and its `Message-ID` holds the event ID. A title is made one line of at most 200 characters. A mail that \
            the server refuses for its content goes to the dead letters; a refused login or address holds the stream \
            back until it is mended.

            After a notification, records of the same object are passed over unless their time is `quietPeriod` or more \
            later. Time is the event time, or the time of intake for a record with none or with one too far ahead. The \
            quiet periods are kept with the state as each notification goes out, so they hold after a restart, and a \
            crash repeats one notification at most. Without a quiet period, a crash repeats those since the last \
            checkpoint.

            In a model test, the node's records are its notifications, with the fields `title` and `text`.
            """,
            Endpoint.keysAfter(
                    TITLE, TEXT, QUIET, KEY_FIELDS, URL, MailServer.FROM, MailServer.TO, MailServer.START_TLS));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public SenderPlan plan(Settings settings, Schema input, PlanContext context) {
        Wording wording = new Wording(
                Template.compile(settings.get(TITLE), input, context),
                Template.compile(settings.get(TEXT), input, context));
        QuietPeriod quiet = new QuietPeriod(
                EventTimes.micros(settings.find(QUIET).orElse(Duration.ZERO)),
                keyColumns(settings, input, context),
                new EventTimes(input));
        String url = settings.find(URL).orElse("");
        return new SenderPlan(
                1, !url.isEmpty(), new Notifications(wording, quiet, channel(url, settings, input, context)));
    }

    private static int[] keyColumns(Settings settings, Schema input, PlanContext context) {
        return settings.find(KEY_FIELDS)
                .map(names -> names.stream()
                        .mapToInt(name -> context.column(input, name))
                        .toArray())
                .orElse(input.has(Role.ID) ? new int[] {input.column(Role.ID)} : new int[0]);
    }

    private static Channel.Factory channel(String url, Settings settings, Schema input, PlanContext context) {
        if (url.toLowerCase(Locale.ROOT).startsWith("smtp")) {
            MailServer server = MailServer.of(settings, context);
            return task -> new Mailer(server);
        } else if (settings.has(MailServer.TO)) {
            throw context.refuse(
                    settings.span(MailServer.TO),
                    "`to` needs a mail server",
                    "set `url` to one, like `smtp://localhost:25`");
        } else if (url.isEmpty()) {
            // The node's logins and certificates are meant for its `url`, which a variable may have left empty.
            Settings none = new Settings(settings.span(), Map.of(), Map.of());
            Optional<Endpoint> inbox = StudioLink.ofProcess()
                    .map(studio ->
                            Endpoint.of(studio.resolve("api/inbox").toString(), none.span(), "http", none, context));
            return task -> new Noticeboard(
                    task,
                    inbox.map(at -> new Webhook(at, input, task.nodeName())).orElse(null));
        }
        Endpoint endpoint = Endpoint.ofWebhook(settings, URL, context);
        return task -> new Webhook(endpoint, input, task.nodeName());
    }
}
