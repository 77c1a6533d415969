package io.tracklight.testkit.net;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A loopback port that leads to another, so that a server can seem to fail without being restarted. */
public final class TcpProxy implements Link {
    private static final InetAddress HOST = InetAddress.getLoopbackAddress();
    private static final int BUFFER_BYTES = 128 * 1024;

    private final int serverPort;
    private final ServerSocket listener;
    private final Set<Socket> sockets = new HashSet<>();
    private final AtomicLong passed = new AtomicLong();
    private final AtomicInteger connections = new AtomicInteger();
    private boolean cut;
    private boolean stalled;
    private volatile boolean deaf;

    /** Leads a free port to that port of this machine. */
    public TcpProxy(int serverPort) throws IOException {
        this(0, serverPort);
    }

    /** For a server that must know the proxy's port before it starts. */
    public TcpProxy(int port, int serverPort) throws IOException {
        this.serverPort = serverPort;
        listener = new ServerSocket();
        listener.setReceiveBufferSize(BUFFER_BYTES);
        listener.bind(new InetSocketAddress(HOST, port), 200);
        spawn(this::acceptAll);
    }

    /** A loopback port on which nothing listens just now. */
    public static int freePort() throws IOException {
        try (ServerSocket reserved = new ServerSocket(0, 1, HOST)) {
            return reserved.getLocalPort();
        }
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** As {@code 127.0.0.1:PORT}. */
    public String address() {
        return "127.0.0.1:" + port();
    }

    /** How many connections have reached the server so far. */
    public int connections() {
        return connections.get();
    }

    /** New connections are reset and not refused: the proxy keeps its port, which another process could else take. */
    @Override
    public synchronized void cut() {
        cut = true;
        List.copyOf(sockets).forEach(this::reset);
        notifyAll();
    }

    @Override
    public synchronized void stall() {
        stalled = true;
    }

    /** Until {@link #restore}, what clients send is lost on the way, while all that the server sends arrives. */
    public void deafenServer() {
        deaf = true;
    }

    @Override
    public synchronized void restore() {
        deaf = false;
        cut = false;
        stalled = false;
        notifyAll();
    }

    @Override
    public long bytesPassed() {
        return passed.get();
    }

    private void acceptAll() {
        while (!listener.isClosed()) {
            try {
                join(listener.accept());
            } catch (IOException e) {
                // The proxy was closed, which ends the loop.
            }
        }
    }

    private synchronized void join(Socket client) {
        Socket server = new Socket();
        try {
            if (cut) {
                throw new ConnectException("the link is cut");
            }
            for (Socket socket : List.of(client, server)) {
                socket.setTcpNoDelay(true);
                socket.setSendBufferSize(BUFFER_BYTES);
                socket.setReceiveBufferSize(BUFFER_BYTES);
                sockets.add(socket);
            }
            server.connect(new InetSocketAddress(HOST, serverPort), 10_000);
            connections.incrementAndGet();
            AtomicInteger directions = new AtomicInteger(2);
            spawn(() -> copy(client, server, directions, true));
            spawn(() -> copy(server, client, directions, false));
        } catch (IOException e) {
            reset(client);
            reset(server);
        }
    }

    private void copy(Socket from, Socket to, AtomicInteger directions, boolean toServer) {
        byte[] buffer = new byte[BUFFER_BYTES];
        try {
            while (true) {
                int count = from.getInputStream().read(buffer);
                awaitFlow();
                if (count < 0) {
                    break;
                }
                if (!(toServer && deaf)) {
                    to.getOutputStream().write(buffer, 0, count);
                    passed.addAndGet(count);
                }
            }
            to.shutdownOutput();
            if (directions.decrementAndGet() == 0) {
                from.close();
                to.close();
            }
        } catch (IOException | InterruptedException e) {
            reset(from);
            reset(to);
        }
    }

    private synchronized void awaitFlow() throws InterruptedException {
        while (stalled && !cut) {
            wait();
        }
    }

    private synchronized void reset(Socket socket) {
        sockets.remove(socket);
        try (socket) {
            socket.setSoLinger(true, 0);
        } catch (IOException e) {
            // It is closed already.
        }
    }

    private static void spawn(Runnable work) {
        Thread thread = new Thread(work, "tcp-proxy");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
    }
}
