package io.tracklight.connector.notify;

import io.tracklight.connector.http.Endpoint;
import io.tracklight.connector.net.Address;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Span;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.net.Tls;
import io.tracklight.node.PlanContext;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A node's mail server and addresses, checked. Loads no mail library. */
record MailServer(Address address, Security security, Tls tls, String from, List<String> to, Settings settings) {
    enum Security {
        NONE,
        START_TLS,
        TLS
    }

    static final Key<Text> FROM = Key.optional("from", ValueType.NAME, "The sender's address, for e-mail.");
    static final Key<List<Text>> TO =
            Key.optional("to", ValueType.listOf(ValueType.NAME), "The addresses that get each e-mail.");
    static final Key<Boolean> START_TLS = Key.optional(
            "startTls",
            ValueType.BOOLEAN,
            "Whether an `smtp://` connection must change to TLS. By default true, unless the server is on this machine"
                    + " and `tls` is not given.");

    private static final Pattern SERVER = Pattern.compile("(?i)smtp(s?)://([^/@]+?)(:\\d+)?/?");
    private static final Pattern MAILBOX = Pattern.compile("[\\w.!#$%&'*+/=?^`{|}~-]+@[A-Za-z0-9.-]+");

    static MailServer of(Settings settings, PlanContext context) {
        Span span = settings.span(NotificationSender.URL);
        Matcher url = SERVER.matcher(settings.get(NotificationSender.URL));
        if (!url.matches()) {
            throw context.refuse(
                    span,
                    "this is not a mail server's URL",
                    "write it like `smtp://host:587`, with the login in `userName` and `password`");
        } else if (!settings.has(FROM) || settings.find(TO).orElse(List.of()).isEmpty()) {
            throw context.refuse(span, "e-mail needs `from` and `to`", "give an address in each");
        } else if (settings.has(Endpoint.USER) != settings.has(Endpoint.PASSWORD) || settings.has(Endpoint.TOKEN)) {
            throw context.refuse(
                    span, "a mail server's login is a `userName` and a `password`", "give both, or neither");
        }
        boolean secure = !url.group(1).isEmpty();
        String port = Objects.requireNonNullElse(url.group(3), secure ? ":465" : ":25");
        Address address =
                Address.parseAll(List.of(url.group(2) + port), span, context).get(0);
        Tls tls = Tls.of(settings, context);
        boolean upgrade = settings.find(START_TLS).orElse(tls.isGiven() || !address.isLoopback());
        return new MailServer(
                address,
                secure ? Security.TLS : upgrade ? Security.START_TLS : Security.NONE,
                tls,
                mailbox(settings.get(FROM), context),
                settings.get(TO).stream().map(each -> mailbox(each, context)).toList(),
                settings);
    }

    private static String mailbox(Text written, PlanContext context) {
        if (!MAILBOX.matcher(written.value()).matches()) {
            throw context.refuse(
                    written.span(),
                    Spelling.quote(written.value()) + " is not an e-mail address",
                    "write one bare address, like `ops@example.org`; `to` takes a list of them");
        }
        return written.value();
    }

    @Override
    public String toString() {
        return "the mail server " + address;
    }
}
