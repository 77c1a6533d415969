package io.tracklight.plugins.video;

import io.tracklight.data.Bytes;
import io.tracklight.net.Tls;
import io.tracklight.net.Trouble;
import io.tracklight.node.Backoff;
import io.tracklight.node.Feed;
import io.tracklight.node.Inlet;
import io.tracklight.node.TaskContext;
import io.tracklight.plugins.video.JpegScanner.Image;
import java.io.IOException;
import java.io.InputStream;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.PasswordAuthentication;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** Follows a camera's MJPEG stream, or asks it for a snapshot in each interval. */
final class CameraFeed implements Feed {
    private static final long SHORTEST_SNAPSHOT_PAUSE_MICROS = 20_000;

    /** What a task needs of the model. The URL has no user or password in it. */
    record Camera(URI url, Tls tls, @Nullable String user, String password, Duration interval, Duration timeout) {
        String name() {
            return url.toString().replaceFirst("[?#].*", "");
        }
    }

    private final Camera camera;
    private final TaskContext task;
    private final Inlet inlet;
    private final Sampler sampler;
    private final Backoff backoff = new Backoff();
    private final Thread thread = new Thread(this::run, "tracklight-video");
    private final long startNanos = System.nanoTime();
    private final Authenticator login = new Login();
    private final @Nullable SSLSocketFactory secureSockets;
    private volatile @Nullable HttpURLConnection connection;
    private volatile boolean closed;
    private boolean challenged;
    private boolean taken;

    private CameraFeed(Camera camera, TaskContext task, Inlet inlet) {
        this.camera = camera;
        this.task = task;
        this.inlet = inlet;
        this.secureSockets = camera.tls().isGiven() ? camera.tls().context().getSocketFactory() : null;
        this.sampler = new Sampler(TimeUnit.MICROSECONDS.convert(camera.interval()), 0);
    }

    static Feed start(Camera camera, TaskContext task, Inlet inlet) {
        CameraFeed feed = new CameraFeed(camera, task, inlet);
        feed.thread.setDaemon(true);
        feed.thread.start();
        return feed;
    }

    private void run() {
        try {
            while (!closed && !isDone()) {
                try {
                    read();
                    TimeUnit.MICROSECONDS.sleep(
                            isDone() ? 0 : Math.max(SHORTEST_SNAPSHOT_PAUSE_MICROS, sampler.due() - micros()));
                } catch (IOException e) {
                    if (!closed) {
                        String cause =
                                e instanceof SocketTimeoutException ? "nothing came within `timeout`" : Trouble.of(e);
                        task.retrying("cannot read " + camera.name() + ": " + cause, "trying again");
                    }
                    Thread.sleep(backoff.nextMillis());
                }
            }
            if (isDone()) {
                inlet.finish();
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean isDone() {
        return taken && task.once();
    }

    /** Returns after a snapshot; a stream that ends is a failure. */
    private void read() throws IOException {
        HttpURLConnection http = (HttpURLConnection) camera.url().toURL().openConnection();
        connection = http;
        challenged = false;
        int timeout = (int) Math.min(Integer.MAX_VALUE, camera.timeout().toMillis());
        http.setConnectTimeout(timeout);
        http.setReadTimeout(timeout);
        http.setAuthenticator(login);
        if (secureSockets != null && http instanceof HttpsURLConnection https) {
            https.setSSLSocketFactory(secureSockets);
            if (!camera.tls().verifies()) {
                https.setHostnameVerifier((host, session) -> true);
            }
        }
        http.setRequestProperty("Accept", "multipart/x-mixed-replace, image/jpeg, */*");
        try {
            int status = http.getResponseCode();
            String type = Objects.toString(http.getContentType(), "").toLowerCase(Locale.ROOT);
            if (status != HttpURLConnection.HTTP_OK) {
                throw new IOException("it answered " + status
                        + (status == 401 || status == 403 ? "; check `userName` and `password`" : ""));
            } else if (!type.matches("|multipart/.*|.*jpe?g.*|application/octet-stream")) {
                throw new IOException("it sends " + type + ", not MJPEG; name the URL of the stream itself");
            }
            if (readFrames(http.getInputStream()) != 1 || type.startsWith("multipart/")) {
                if (!isDone()) {
                    throw new IOException("the stream has ended");
                }
            }
        } finally {
            http.disconnect();
        }
    }

    private long readFrames(InputStream body) throws IOException {
        JpegScanner scanner = new JpegScanner(body);
        long count = 0;
        for (Image image; !closed && !isDone() && (image = scanner.next()) != null; count++) {
            backoff.reset();
            if (sampler.picks(micros())) {
                Bytes message = FrameReading.message(image, System.currentTimeMillis());
                inlet.message(camera.name(), message.array(), 0, message.size());
                taken = true;
            }
        }
        return count;
    }

    private long micros() {
        return TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - startNanos);
    }

    @Override
    public void close() {
        closed = true;
        thread.interrupt();
        HttpURLConnection http = connection;
        if (http != null) {
            // Disconnecting may wait for a read, which ends with the next frame or at the time-out.
            Thread closer = new Thread(http::disconnect, "tracklight-video-close");
            closer.setDaemon(true);
            closer.start();
        }
    }

    /** Answers Basic and Digest challenges: only the camera's own, and only once, since cameras lock accounts. */
    private final class Login extends Authenticator {
        @Override
        protected @Nullable PasswordAuthentication getPasswordAuthentication() {
            boolean answers = !challenged
                    && camera.user() != null
                    && getRequestorType() == RequestorType.SERVER
                    && getRequestingURL().getAuthority().equals(camera.url().getRawAuthority());
            challenged = true;
            return answers
                    ? new PasswordAuthentication(
                            camera.user(), camera.password().toCharArray())
                    : null;
        }
    }
}
