package io.tracklight.connector.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.connector.net.SizeLimit;
import java.net.URLDecoder;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which requests a {@link HttpPushReceiver} takes. */
record PushRules(
        Optional<String> path,
        Optional<String> contentType,
        Optional<String> token,
        SizeLimit bodyLimit,
        int maxConnections,
        Duration idleTimeout) {

    boolean allowsPath(String asked) {
        return path.map(asked::equals).orElse(true);
    }

    boolean allowsContentType(@Nullable String given) {
        return contentType
                .map(type -> given != null && bare(given).equalsIgnoreCase(bare(type)))
                .orElse(true);
    }

    private static String bare(String type) {
        return type.split(";", 2)[0].strip();
    }

    /** Takes the {@code Authorization} header and the undecoded query. */
    boolean admits(@Nullable String authorization, @Nullable String query) {
        if (token.isEmpty()) {
            return true;
        }
        byte[] wanted = token.get().getBytes(UTF_8);
        try {
            return Stream.concat(inHeader(authorization), inQuery(query))
                    .anyMatch(shown -> MessageDigest.isEqual(shown.getBytes(UTF_8), wanted));
        } catch (IllegalArgumentException badEncoding) {
            return false;
        }
    }

    private static Stream<String> inHeader(@Nullable String authorization) {
        return Stream.ofNullable(authorization)
                .map(header -> header.split(" +", 2))
                .filter(words -> words.length == 2)
                .map(words -> words[0].equalsIgnoreCase("Basic")
                        ? new String(Base64.getDecoder().decode(words[1]), UTF_8).replaceFirst("^[^:]*:", "")
                        : words[1]);
    }

    private static Stream<String> inQuery(@Nullable String query) {
        return Stream.ofNullable(query)
                .flatMap(all -> Stream.of(all.split("&")))
                .filter(pair -> pair.startsWith("token="))
                .map(pair -> URLDecoder.decode(pair.substring("token=".length()).replace("+", "%2B"), UTF_8));
    }
}
