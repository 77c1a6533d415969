package io.tracklight.benchmarks.connectors;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.file.Path;

/** One record to a datagram, sent as fast as one thread can. Only those that are received count. */
final class UdpRow extends Row {
    private static final InetAddress HOST = InetAddress.getLoopbackAddress();

    UdpRow() {
        super("udp-in", "UdpReceiver", 700_000);
    }

    @Override
    Stage stage(Positions positions, Path folder) {
        return new Stage("0");
    }

    @Override
    String keys(String port) {
        return "'port': " + port;
    }

    @Override
    boolean mayDrop() {
        return true;
    }

    @Override
    void feed(int port, Positions positions) throws IOException {
        try (DatagramChannel channel = DatagramChannel.open().connect(new InetSocketAddress(HOST, port))) {
            for (int record = 0; record < positions.count(); record++) {
                channel.write(ByteBuffer.wrap(positions.message(record)));
            }
        }
    }

    @Override
    long bareLoop(String port, Positions positions) throws IOException {
        long received = 0;
        try (DatagramSocket socket = new DatagramSocket(0, HOST)) {
            socket.setReceiveBufferSize(16 << 20);
            socket.setSoTimeout(1000);
            announce(socket.getLocalPort());
            DatagramPacket packet = new DatagramPacket(new byte[64 * 1024], 64 * 1024);
            while (true) {
                socket.receive(packet);
                received++;
            }
        } catch (SocketTimeoutException quiet) {
            return received;
        }
    }
}
