package io.tracklight.operators.fence.source;

import io.tracklight.connector.http.Endpoint;
import io.tracklight.connector.http.WebClient;
import io.tracklight.data.Hash;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** A fence file behind a URL, copied to a temporary folder so that every reader can open it. */
final class Download implements Origin {
    private static final long MOST_BYTES = 2_000_000_000;

    private final WebClient client;
    private final long limit;
    private final Path folder;
    private final Path copy;
    private final AtomicBoolean closed = new AtomicBoolean();
    private @Nullable String etag;
    private long hash;

    Download(Endpoint endpoint, long limit, FileKind kind) throws IOException {
        this.limit = Math.min(limit, MOST_BYTES);
        client = new WebClient(endpoint);
        List<String> segments = client.url().pathSegments();
        String name = segments.get(segments.size() - 1).replaceAll("[^\\p{L}\\p{N}._-]", "_");
        name = name.matches("[^.].{0,60}") ? name : "fences";
        folder = Files.createTempDirectory("tracklight-fences");
        // One file can hold a whole shapefile only when it is zipped.
        copy = folder.resolve(kind == FileKind.SHAPEFILE && !name.contains(".") ? name + ".zip" : name);
    }

    @Override
    public Object version() throws IOException {
        Request.Builder request = client.request();
        if (etag != null) {
            request.header("If-None-Match", etag);
        }
        try (Response response = client.call(request.build())) {
            if (response.code() == HttpURLConnection.HTTP_NOT_MODIFIED && etag != null) {
                return hash;
            } else if (response.code() != HttpURLConnection.HTTP_OK) {
                throw client.refusal(response);
            }
            byte[] content = client.body(response, limit, SourceKeys.MAX_UNPACKED_SIZE.name());
            etag = null;
            Files.write(copy, content);
            hash = Hash.of(content, 0, content.length);
            etag = Optional.ofNullable(response.header("ETag"))
                    .filter(tag -> tag.matches("[ -~]+"))
                    .orElse(null);
            return hash;
        }
    }

    @Override
    public Path path() {
        return copy;
    }

    @Override
    public void close() throws IOException {
        client.close();
        if (closed.getAndSet(true)) {
            return;
        }
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.deleteIfExists(file);
            }
        }
        Files.delete(folder);
    }
}
