package io.tracklight.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.tracklight.state.store.MemoryStore;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class LeaseTest {
    private static final Duration SHORT = Duration.ofMillis(200);
    private static final Duration LONG = Duration.ofMinutes(2);
    private static final Lease.Owner HERE =
            new Lease.Owner("this machine", ProcessHandle.current().pid());
    private static final Lease.Owner DEAD = new Lease.Owner("this machine", Integer.MAX_VALUE);
    private static final Lease.Owner ELSEWHERE = new Lease.Owner("another machine", Integer.MAX_VALUE);

    private final Store store = new MemoryStore();
    private final AtomicBoolean cut = new AtomicBoolean();

    /** The same store over a network that can be cut. */
    private final Store remote = (Store) Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {Store.class}, (proxy, method, arguments) -> {
                if (cut.get()) {
                    throw new IOException("no route");
                }
                try {
                    return method.invoke(store, arguments);
                } catch (InvocationTargetException e) {
                    throw e.getCause();
                }
            });

    @Test
    void aHolderThatRenewsIsNamed() throws IOException {
        try (Lease first = Lease.take(store, "first", SHORT, ELSEWHERE)) {
            assertThatThrownBy(() -> Lease.take(store, "second", Duration.ofSeconds(20), HERE))
                    .isInstanceOf(Store.InUse.class)
                    .hasMessage("first");
        }
    }

    @Test
    void theLeaseOfADeadProcessOnThisMachineIsTakenWithoutWaitingOutTheTerm() throws IOException {
        try (Lease killed = Lease.take(store, "killed", LONG, DEAD);
                Lease next = Lease.take(store, "next", LONG, HERE)) {
            next.check();
            assertThat(store.list("lease")).containsExactly("2");
            assertThat(new String(store.get("lease/2"), UTF_8)).endsWith("next");
        }
    }

    @Test
    void aHolderThatIsCutOffStopsWritingBeforeAnotherStartsAndLearnsOfItLater() throws IOException {
        try (Lease old = Lease.take(remote, "old", SHORT, ELSEWHERE)) {
            cut.set(true);
            // A renewal that was under way ends first.
            await().untilAsserted(() -> assertThatThrownBy(old::check).hasMessage("cannot renew the lock: no route"));
            try (Lease next = Lease.take(store, "next", SHORT, HERE)) {
                cut.set(false);
                await().untilAsserted(() -> assertThatThrownBy(old::check).isInstanceOf(Store.InUse.class));
            }
        }
    }
}
