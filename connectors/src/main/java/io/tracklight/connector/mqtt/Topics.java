package io.tracklight.connector.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Schema;
import io.tracklight.expression.Template;
import io.tracklight.model.Text;
import io.tracklight.node.PlanContext;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** MQTT's rules for topics and topic filters. */
final class Topics {
    private static final int LONGEST = 65535;
    private static final Pattern SHARE = Pattern.compile("\\$share/[^/+#]+/.+");

    private Topics() {}

    /** Checks what a receiver subscribes to. */
    static String filter(Text filter, PlanContext context) {
        String text = filter.value();
        String[] levels = text.split("/", -1);
        for (int i = 0; i < levels.length; i++) {
            boolean wildcard = levels[i].equals("+") || (levels[i].equals("#") && i == levels.length - 1);
            if (!wildcard && hasWildcard(levels[i])) {
                throw context.refuse(
                        filter.span(),
                        "a wildcard stands for a whole level, and `#` comes last",
                        "write it like `fleet/+/position` or `fleet/#`");
            }
        }
        if (!fits(text)
                || text.codePoints().anyMatch(Topics::isForbidden)
                || (text.startsWith("$share/") && !SHARE.matcher(text).matches())) {
            throw context.refuse(
                    filter.span(), "this is not a topic filter", "write it like `fleet/#` or `$share/group/fleet/#`");
        }
        return text;
    }

    /** Checks what a sender publishes to. */
    static Template template(Text topic, Schema input, PlanContext context) {
        Template template = Template.compile(topic, input, context);
        String fixed = String.join("x", template.literals());
        if (!fits(fixed) || hasWildcard(fixed) || fixed.codePoints().anyMatch(Topics::isForbidden)) {
            throw context.refuse(
                    topic.span(),
                    "a topic to publish to is not empty, and has no wildcard or control character",
                    "write it like `fleet/[id]/events`");
        }
        return template;
    }

    static boolean fits(String topic) {
        return !topic.isEmpty() && (topic.length() <= LONGEST / 3 || topic.getBytes(UTF_8).length <= LONGEST);
    }

    /** Percent-encodes what would make a value more than one literal level, or a system topic. */
    static String level(String value) {
        StringBuilder level = new StringBuilder(value.length());
        for (int at = 0; at < value.length(); ) {
            int c = value.codePointAt(at);
            if (c == '/' || c == '+' || c == '#' || c == '%' || c == '$' || isForbidden(c)) {
                byte[] bytes = Character.toString(c).getBytes(UTF_8);
                level.append(HexFormat.of().withPrefix("%").withUpperCase().formatHex(bytes));
            } else {
                level.appendCodePoint(c);
            }
            at += Character.charCount(c);
        }
        return level.toString();
    }

    private static boolean hasWildcard(String text) {
        return text.contains("+") || text.contains("#");
    }

    /** Control characters and Unicode's non-characters, for which a broker may close the connection. */
    private static boolean isForbidden(int c) {
        return Character.isISOControl(c) || (c >= 0xFDD0 && c <= 0xFDEF) || (c & 0xFFFE) == 0xFFFE;
    }
}
