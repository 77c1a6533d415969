package io.tracklight.benchmarks.live;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.tracklight.benchmarks.harness.BenchmarkFailure;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** As much of a WebSocket client as the load needs. A library's would cost as much CPU time as the studio. */
final class Frames {
    static final int TEXT = 0x81;
    static final int HEAD_BYTES = 8;

    private Frames() {}

    static SocketChannel open(URI studio, String end) throws IOException {
        SocketChannel channel = SocketChannel.open(new InetSocketAddress(studio.getHost(), studio.getPort()));
        channel.write(US_ASCII.encode("GET /iserver/services/" + StudioProcess.LAYER + "/dataflow/" + end
                + " HTTP/1.1\r\nHost: " + studio.getAuthority()
                + "\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13"
                + "\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"));
        StringBuilder head = new StringBuilder();
        ByteBuffer one = ByteBuffer.allocate(1);
        while (head.indexOf("\r\n\r\n") < 0 && channel.read(one.clear()) > 0) {
            head.append((char) one.get(0));
        }
        if (!head.toString().startsWith("HTTP/1.1 101")) {
            throw new BenchmarkFailure("the studio refused a connection: " + head);
        }
        return channel;
    }

    /** Starts a text frame of 126 to 65,535 bytes. Its mask is zero, so the text follows as it is. */
    static ByteBuffer head(ByteBuffer out, int length) {
        return out.put((byte) TEXT)
                .put((byte) (0x80 | 126))
                .putShort((short) length)
                .putInt(0);
    }
}
