package io.tracklight.studio.live;

import io.javalin.websocket.WsContext;
import io.tracklight.connector.websocket.LayerProtocol;
import io.tracklight.studio.access.Grant;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.eclipse.jetty.websocket.common.WebSocketSession;
import org.eclipse.jetty.websocket.core.CoreSession;
import org.eclipse.jetty.websocket.core.Frame;
import org.eclipse.jetty.websocket.core.OpCode;
import org.eclipse.jetty.websocket.core.WebSocketCoreSession;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Admits the layers' WebSockets, and writes to their readers in turns. A reader gets its next turn only when the last has
 * been written, so a slow one costs neither a thread nor growing memory. Writing takes at most half of the cores.
 */
public final class Pump implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(Pump.class);
    private static final long HEAP_PER_SOCKET = 4 << 20;
    private static final int MESSAGE_BUFFER_BYTES = 256;
    private static final int READ_BUFFER_BYTES = 32 << 10;
    private static final long PING_SECONDS = 20;
    private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(90);

    /** What one reader is sent. */
    public interface Source {
        /** Gives the text messages of one turn, and returns the milliseconds until the next. */
        long turn(Consumer<ByteBuffer> out) throws IOException;
    }

    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(
            Math.max(1, Runtime.getRuntime().availableProcessors() / 2), threads("pump"));
    private final Set<String> open = new HashSet<>();
    private final int mostSockets;

    /** The number of sockets that it admits follows from the heap's size. */
    public Pump(long heap) {
        mostSockets = (int) Math.min(2000, heap / HEAP_PER_SOCKET);
    }

    static ThreadFactory threads(String name) {
        return work -> {
            Thread thread = new Thread(work, "tracklight-" + name);
            thread.setDaemon(true);
            return thread;
        };
    }

    /** Closes the socket, and says false, if there are too many. Its route must call {@link #release} at the end. */
    public boolean admit(WsContext socket) {
        if (!reserve(socket)) {
            socket.closeSession(
                    StatusCode.TRY_AGAIN_LATER,
                    "The studio has " + mostSockets + " connections; more need a larger heap.");
            return false;
        }
        socket.session.setMaxTextMessageSize(LayerProtocol.LONGEST_MESSAGE);
        socket.session.setMaxBinaryMessageSize(LayerProtocol.LONGEST_MESSAGE);
        // Jetty gives each message a buffer of the session's size, and reads with one of the connection's.
        socket.session.setInputBufferSize(MESSAGE_BUFFER_BYTES);
        ((WebSocketCoreSession) core(socket)).getConnection().setInputBufferSize(READ_BUFFER_BYTES);
        socket.session.setIdleTimeout(IDLE_TIMEOUT);
        socket.enableAutomaticPings(PING_SECONDS, TimeUnit.SECONDS);
        return true;
    }

    private static CoreSession core(WsContext socket) {
        return ((WebSocketSession) socket.session).getCoreSession();
    }

    private synchronized boolean reserve(WsContext socket) {
        return open.size() < mostSockets && open.add(socket.sessionId());
    }

    public synchronized void release(WsContext socket) {
        open.remove(socket.sessionId());
    }

    /** Gives the source turns until the socket closes, or its token no longer reads the layer. */
    public void serve(WsContext socket, Source source) {
        new Outlet(socket, source).schedule(0);
    }

    private final class Outlet {
        private final CoreSession session;
        private final Source source;
        private final Grant grant;
        private final String layer;

        Outlet(WsContext socket, Source source) {
            // Jetty's usual API writes each message with a system call of its own.
            session = core(socket);
            this.source = source;
            grant = Grant.of(socket);
            layer = socket.pathParam("layer");
        }

        void schedule(long millis) {
            try {
                var unused = threads.schedule(this::turn, millis, TimeUnit.MILLISECONDS);
            } catch (RejectedExecutionException stopping) {
                session.abort();
            }
        }

        private void turn() {
            try {
                if (!grant.mayRead(layer)) {
                    session.close(StatusCode.POLICY_VIOLATION, "This token no longer reads the layer.", Callback.NOOP);
                } else if (session.isOutputOpen()) {
                    long pause = source.turn(
                            message -> session.sendFrame(new Frame(OpCode.TEXT, message), Callback.NOOP, true));
                    session.flush(Callback.from(() -> schedule(pause), failure -> session.abort()));
                }
            } catch (IOException | RuntimeException e) {
                LOG.error("writing to a reader of the layer {} failed", layer, e);
                session.close(StatusCode.SERVER_ERROR, null, Callback.NOOP);
            }
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
