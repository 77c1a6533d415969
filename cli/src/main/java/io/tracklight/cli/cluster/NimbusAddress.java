package io.tracklight.cli.cluster;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;

/** Where a Nimbus listens. It names the leader if it is not the leader itself. */
public record NimbusAddress(String host, int port) {
    private static final int USUAL_PORT = 6627;

    /** Reads {@code HOST} or {@code HOST:PORT}, or throws {@link IllegalArgumentException}. */
    public static NimbusAddress parse(String text) {
        try {
            URI address = new URI("thrift://" + text).parseServerAuthority();
            if (text.equals(address.getAuthority()) && address.getUserInfo() == null && address.getPort() <= 65535) {
                return new NimbusAddress(address.getHost(), address.getPort() < 0 ? USUAL_PORT : address.getPort());
            }
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(mistake(text), e);
        }
        throw new IllegalArgumentException(mistake(text));
    }

    private static String mistake(String text) {
        return "`" + text + "` is not HOST:PORT, such as nimbus.example.com:" + USUAL_PORT;
    }

    Map<String, Object> settings() {
        return Map.of(
                Config.NIMBUS_SEEDS,
                List.of(host),
                Config.NIMBUS_THRIFT_PORT,
                port,
                Config.NIMBUS_THRIFT_TLS_PORT,
                port);
    }
}
