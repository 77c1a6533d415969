package io.tracklight.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.node.Causes;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * A lock made of numbered files. Whoever makes the next number holds it, and rewrites that file several times in each
 * term. Others take over once it is released, its process is seen to be dead, or it has not changed for a whole term,
 * so no two clocks are ever compared.
 */
final class Lease implements Closeable {
    static final String FOLDER = "lease/";

    private static final String VERSION = "1";
    private static final String RELEASED = VERSION + "\nreleased";
    private static final int RENEWALS_PER_TERM = 8;
    private static final int LOOKS_PER_TERM = 60;

    /** A process. Its {@code scope} names those whose process IDs mean the same, and is empty where that is unknown. */
    record Owner(String scope, long pid) {
        static Owner thisProcess() {
            String scope;
            try {
                scope = Files.readString(Path.of("/proc/sys/kernel/random/boot_id"))
                                .strip() + " " + Files.readSymbolicLink(Path.of("/proc/self/ns/pid")) + " "
                        + System.getProperty("user.name");
            } catch (IOException notLinux) {
                scope = "";
            }
            return new Owner(scope, ProcessHandle.current().pid());
        }
    }

    /** A file's lines: version, renewal count, the owner's scope and process ID, and the holder's name. */
    private record Claim(String text) {
        String line(int number) {
            String[] lines = text.split("\n", 5);
            return lines[0].equals(VERSION) && number < lines.length ? lines[number] : "";
        }

        boolean isOver(Owner observer) {
            return text.equals(RELEASED)
                    || (!observer.scope().isEmpty()
                            && line(2).equals(observer.scope())
                            && line(3).matches("\\d{1,18}")
                            && ProcessHandle.of(Long.parseLong(line(3))).isEmpty());
        }

        Store.InUse inUse() {
            return new Store.InUse(line(4).isBlank() ? "another run" : line(4));
        }
    }

    private final Store store;
    private final long number;
    private final long termNanos;
    private final String identity;
    private final CountDownLatch released = new CountDownLatch(1);
    private long renewals;
    private volatile long renewedNanos;
    private volatile boolean lost;
    private volatile String trouble = "the store does not answer";

    private Lease(Store store, long number, Duration term, String identity) {
        this.store = store;
        this.number = number;
        this.termNanos = term.toNanos();
        this.identity = identity;
    }

    /** Throws {@link Store.InUse} as soon as the holder shows a sign of life. */
    static Lease take(Store store, String holder, Duration term, Owner owner) throws IOException {
        long last = newest(store);
        Claim before = last == 0 ? new Claim(RELEASED) : awaitEnd(store, last, term, owner);
        if (!claim(store, last + 1)) {
            throw read(store, last + 1).inUse();
        }
        if (claim(store, last + 1)) {
            throw new IOException("the service lets two writers make the same file, so it cannot keep two runs apart");
        }
        Lease lease = new Lease(store, last + 1, term, owner.scope() + "\n" + owner.pid() + "\n" + holder);
        // The old holder writes and then looks for a successor, and this does the reverse, so one sees the other.
        if (!before.isOver(owner) && !read(store, last).equals(before)) {
            store.delete(FOLDER + lease.number);
            throw before.inUse();
        }
        lease.renew();
        if (lease.lost) {
            throw read(store, newest(store)).inUse();
        }
        for (long older : numbers(store)) {
            if (older < lease.number) {
                store.delete(FOLDER + older);
            }
        }
        Thread thread = new Thread(lease::keep, "tracklight-lease");
        thread.setDaemon(true);
        thread.start();
        return lease;
    }

    /** Returns the claim once it is over, or has stood still for a term. */
    private static Claim awaitEnd(Store store, long number, Duration term, Owner observer) throws IOException {
        Claim first = read(store, number);
        long start = System.nanoTime();
        for (Claim now = first; ; now = read(store, number)) {
            if (now.isOver(observer)) {
                return now;
            } else if (!now.equals(first)) {
                throw now.inUse();
            } else if (System.nanoTime() - start > term.toNanos()) {
                return now;
            }
            try {
                TimeUnit.NANOSECONDS.sleep(term.toNanos() / LOOKS_PER_TERM);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted while waiting for the last run's lock");
            }
        }
    }

    private static boolean claim(Store store, long number) throws IOException {
        try {
            store.create(FOLDER + number).close();
            return true;
        } catch (FileAlreadyExistsException taken) {
            return false;
        }
    }

    private static Claim read(Store store, long number) throws IOException {
        try {
            return new Claim(new String(store.get(FOLDER + number), UTF_8));
        } catch (NoSuchFileException gone) {
            return new Claim("");
        }
    }

    private static List<Long> numbers(Store store) throws IOException {
        return store.numbers(FOLDER.substring(0, FOLDER.length() - 1));
    }

    private static long newest(Store store) throws IOException {
        return numbers(store).stream().mapToLong(Long::longValue).max().orElse(0);
    }

    private void keep() {
        try {
            while (!lost && !released.await(termNanos / RENEWALS_PER_TERM, TimeUnit.NANOSECONDS)) {
                try {
                    renew();
                } catch (IOException e) {
                    trouble = Causes.of(e);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void renew() throws IOException {
        if (released.getCount() == 0) {
            return;
        }
        long start = System.nanoTime();
        write(VERSION + "\n" + ++renewals + "\n" + identity);
        if (newest(store) > number) {
            lost = true;
        } else {
            renewedNanos = start;
        }
    }

    private void write(String text) throws IOException {
        store.put(FOLDER + number, text.getBytes(UTF_8), false);
    }

    /** Leaves a third of the term for a change that is under way to end. */
    void check() throws IOException {
        if (lost) {
            throw new Store.InUse("another run, which took over while this one was cut off");
        } else if (System.nanoTime() - renewedNanos > termNanos * 2 / 3) {
            throw new IOException("cannot renew the lock: " + trouble);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        if (released.getCount() > 0) {
            released.countDown();
            write(RELEASED);
        }
    }
}
