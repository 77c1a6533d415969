package io.tracklight.testkit.contract;

import io.tracklight.testkit.net.Link;
import io.tracklight.testkit.net.TcpProxy;
import java.io.IOException;
import java.util.Optional;

/** A peer whose server is reached through a {@link TcpProxy} of its own. */
public abstract class Proxied implements Peer {
    protected final TcpProxy proxy;

    protected Proxied(int serverPort) throws IOException {
        proxy = new TcpProxy(serverPort);
    }

    @Override
    public Optional<Link> link() {
        return Optional.of(proxy);
    }
}
