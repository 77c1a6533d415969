package io.tracklight.plugins.video;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.tracklight.testkit.contract.Upstream;
import io.tracklight.testkit.net.Link;
import io.tracklight.testkit.net.TcpProxy;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Streams each line as the comment of an image, to one viewer after another. */
final class MjpegCamera implements Upstream {
    private static final String BROKEN = "broken";

    private final ServerSocket listener = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
    private final TcpProxy link = new TcpProxy(listener.getLocalPort());
    private volatile Socket viewer;

    MjpegCamera() throws IOException {
        Thread thread = new Thread(this::serve);
        thread.setDaemon(true);
        thread.start();
    }

    private void serve() {
        while (!listener.isClosed()) {
            try (Socket socket = listener.accept()) {
                socket.setSendBufferSize(128 << 10);
                socket.getOutputStream()
                        .write("HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=cut\r\n\r\n"
                                .getBytes(US_ASCII));
                viewer = socket;
                socket.getInputStream().transferTo(OutputStream.nullOutputStream());
            } catch (IOException gone) {
                // The next viewer takes its place.
            }
            viewer = null;
        }
    }

    @Override
    public String keys() {
        return "'url': 'http://" + link.address() + "/video', 'interval': 0";
    }

    @Override
    public Optional<Link> link() {
        return Optional.of(link);
    }

    @Override
    public void publish(List<String> lines) throws IOException {
        patiently().until(() -> viewer != null);
        OutputStream out = viewer.getOutputStream();
        for (String line : lines) {
            byte[] jpeg = Jpegs.saying(line);
            out.write("--cut\r\nContent-Type: image/jpeg\r\n\r\n".getBytes(US_ASCII));
            out.write(line.equals(BROKEN) ? Arrays.copyOf(jpeg, jpeg.length - 50) : jpeg);
            out.write("\r\n".getBytes(US_ASCII));
        }
    }

    /** Or the next lines could go to a viewer that has left unnoticed. */
    @Override
    public void disconnected() {
        patiently().until(() -> viewer == null);
    }

    private static ConditionFactory patiently() {
        return Awaitility.await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(10));
    }

    @Override
    public boolean redelivers() {
        return false;
    }

    @Override
    public String badLine() {
        return BROKEN;
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
