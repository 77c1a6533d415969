package io.tracklight.connector.sms;

import io.tracklight.connector.http.Endpoint;
import io.tracklight.data.Batch;
import io.tracklight.data.Schema;
import io.tracklight.expression.Template;
import io.tracklight.format.Formats;
import io.tracklight.format.TextOptions;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.net.Tls;
import io.tracklight.node.Encoder;
import io.tracklight.node.PlanContext;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.SenderType;
import io.tracklight.node.Spec;
import java.nio.charset.Charset;
import java.time.Clock;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Declares the sender of text messages. */
public final class SmsSender implements SenderType {
    private static final int MOST_NUMBERS = 100;
    private static final Pattern PHONE_NUMBER = Pattern.compile("\\+?\\d{3,20}");

    private static final Key<String> ACCOUNT = Key.required("user", ValueType.TEXT, "The account at the gateway.");
    private static final Key<String> API_KEY =
            Key.required("apiKey", ValueType.TEXT, "The account's key.").asSecret();
    private static final Key<List<Text>> NUMBERS = Key.required(
            "phoneNumbers", ValueType.listOf(ValueType.NAME), "Up to 100 numbers, which all get each message.");
    private static final Key<Integer> SEND_LIMIT = Key.withDefault(
            "sendLimit",
            ValueType.whole(1, 1_000_000),
            "1000",
            "The most messages in any 24 hours. One to several numbers counts once.");
    private static final Key<Text> TEXT = Key.optional(
            "text",
            ValueType.NAME,
            "The message, with `[field]` places. Default: the record in the `formatter`'s format.");
    private static final Key<String> URL = Key.withDefault(
            "url",
            ValueType.TEXT,
            "\"http://utf8.api.smschinese.cn/\"",
            "The gateway. Over `http`, the key travels unencrypted.");
    private static final Spec SPEC = new Spec(
            "SMSSender",
            "sender",
            "Sends each record as a text message through the webchinese gateway.",
            """
            Records past `sendLimit`, texts of more than 400 characters and texts that the gateway forbids go to the dead \
            letters. Trouble with the account, such as a wrong key or no credit, holds the stream back until it is mended.

            The event IDs of the last 100,000 messages, and of all in the last 24 hours, are kept with the state. A \
            replay sends none of them again, so a crash repeats one message at most. A request that gets no answer is \
            made again, and counts towards the limit because it may have been sent. `--fresh` forgets the IDs and the \
            count, and so does each run that keeps no state.""",
            List.of(
                    ACCOUNT,
                    API_KEY,
                    NUMBERS,
                    SEND_LIMIT,
                    TEXT,
                    URL,
                    Tls.KEY,
                    Endpoint.CONNECT_TIMEOUT,
                    Endpoint.TIMEOUT,
                    Formats.FORMATTER));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public SenderPlan plan(Settings settings, Schema input, PlanContext context) {
        Supplier<Function<Batch, List<String>>> wording = wording(settings, input, context);
        Account account = new Account(
                Endpoint.of(settings, URL, context),
                settings.get(ACCOUNT),
                settings.get(API_KEY),
                numbers(settings, context));
        int limit = settings.get(SEND_LIMIT);
        return new SenderPlan(1, true, task -> {
            SentLog sent = new SentLog(task.ledger(), limit, Clock.systemUTC());
            return new Texter(new Gateway(account), sent, wording.get(), task);
        });
    }

    private static Supplier<Function<Batch, List<String>>> wording(
            Settings settings, Schema input, PlanContext context) {
        if (settings.has(TEXT)) {
            Template template = Template.compile(settings.get(TEXT), input, context);
            return () -> batch -> template.fill(batch, UnaryOperator.identity());
        }
        Supplier<Encoder> encoders = Formats.writing(settings, input, context);
        Charset charset = settings.get(Formats.FORMATTER)
                .settings()
                .find(TextOptions.CHARSET)
                .orElseThrow(() -> context.refuse(
                        settings.span(Formats.FORMATTER), "this format is not text", "write the message in `text`"));
        return () -> {
            Encoder encoder = encoders.get();
            return batch -> {
                Encoder.Encoded records = encoder.encode(batch);
                return IntStream.range(0, batch.size())
                        .mapToObj(row -> new String(records.message(row), charset))
                        .toList();
            };
        };
    }

    private static List<String> numbers(Settings settings, PlanContext context) {
        Set<String> numbers = new LinkedHashSet<>();
        for (Text written : settings.get(NUMBERS)) {
            String number = written.value().replaceAll("[ -]", "");
            if (!PHONE_NUMBER.matcher(number).matches()) {
                throw context.refuse(
                        written.span(), "`" + written + "` is not a phone number", "write each like `\"13800000000\"`");
            }
            numbers.add(number);
        }
        if (numbers.isEmpty() || numbers.size() > MOST_NUMBERS) {
            throw context.refuse(
                    settings.span(NUMBERS), "a message goes to 1 to 100 numbers", "use a node for each hundred");
        }
        return List.copyOf(numbers);
    }
}
