package io.tracklight.store;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A store on a service that cannot tell when a process dies. Its lock is a lease, kept in the store's own files. */
public abstract class LeasedStore implements Store {
    private static final Duration TERM = Duration.ofSeconds(15);

    private volatile @Nullable Lease lease;

    @Override
    public final Closeable lock(String holder) throws IOException {
        Lease taken = Lease.take(this, holder, TERM, Lease.Owner.thisProcess());
        lease = taken;
        return () -> {
            lease = null;
            taken.close();
        };
    }

    /**
     * To be called before each change to a file or folder. It throws while the lock's holder cannot be sure of its
     * lease, so that a run which was cut off does not spoil the state of the one that took over.
     */
    protected final void mayChange(String name) throws IOException {
        Lease held = lease;
        if (held != null && !name.startsWith(Lease.FOLDER)) {
            held.check();
        }
    }
}
