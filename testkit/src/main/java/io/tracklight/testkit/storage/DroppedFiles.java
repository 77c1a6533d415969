package io.tracklight.testkit.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.store.Store;
import io.tracklight.testkit.contract.Lines;
import io.tracklight.testkit.contract.Upstream;
import io.tracklight.testkit.net.Link;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Offers lines to a {@code TextFileReceiver} as one new file after another in a remote folder. */
public final class DroppedFiles implements Upstream {
    private final Store writer;
    private final String url;
    private final Link link;
    private int files;

    /** The writer goes straight to the folder; the URL names it by way of the link. */
    public DroppedFiles(Store writer, String url, Link link) throws IOException {
        this.writer = writer;
        this.url = url;
        this.link = link;
        writer.put("_started", new byte[0], false);
    }

    @Override
    public String keys() {
        return "'directoryPath': '" + url + "'";
    }

    @Override
    public Optional<Link> link() {
        return Optional.of(link);
    }

    @Override
    public void publish(List<String> lines) throws IOException {
        writer.put("part " + ++files + "+ü.csv", Lines.text(lines).getBytes(UTF_8), false);
    }

    @Override
    public boolean redelivers() {
        return true;
    }
}
