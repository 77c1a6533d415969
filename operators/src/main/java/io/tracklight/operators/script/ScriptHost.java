package io.tracklight.operators.script;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.ValueCodec;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The process that runs a task's script. No thread can be stopped from outside, so a record that is out of time is
 * answered by a watchdog, which then ends the process.
 */
final class ScriptHost {
    private static final long WATCH_MILLIS = 50;
    private static final long IDLE_WATCHES = TimeUnit.MINUTES.toMillis(10) / WATCH_MILLIS;

    private final DataOutputStream answers =
            new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16));

    /** Rises as a record is started and as it is answered, so it is odd while a script runs. */
    private long steps;

    private ScriptHost() {}

    public static void main(String[] arguments) throws IOException {
        DataInputStream requests = new DataInputStream(System.in);
        try {
            new ScriptHost().serve(Assignment.read(Frames.read(requests)), requests);
        } catch (EOFException runHasEnded) {
            Runtime.getRuntime().halt(0);
        }
    }

    private void serve(Assignment assignment, DataInputStream requests) throws IOException {
        Sandbox sandbox = new Sandbox(assignment);
        long worker = Thread.currentThread().getId();
        Thread watchdog = new Thread(() -> watch(worker, assignment.limitNanos()));
        watchdog.setDaemon(true);
        watchdog.start();
        while (true) {
            for (BytesReader records = Frames.read(requests); records.hasMore(); ) {
                long seed = records.readLong();
                @Nullable Object[] values = new Object[assignment.inputs().size()];
                Arrays.setAll(values, i -> ValueCodec.read(records));
                start();
                answer(sandbox.run(seed, values), !records.hasMore());
            }
        }
    }

    private synchronized void start() {
        steps++;
    }

    private synchronized void answer(Bytes answer, boolean flush) throws IOException {
        steps++;
        Frames.write(answer, answers);
        if (flush) {
            answers.flush();
        }
    }

    /** Counts processor time, so that a busy machine costs no record. */
    private void watch(long worker, long limitNanos) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        Bytes outOfTime =
                Frames.rejection("the script ran out of time", "`timeLimit` is " + limitNanos / 1_000_000 + " ms");
        long seen = -1;
        long since = 0;
        for (long watches = 0; watches < IDLE_WATCHES || seen % 2 == 1; watches++) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(WATCH_MILLIS));
            synchronized (this) {
                long used = threads.getThreadCpuTime(worker);
                if (steps != seen) {
                    seen = steps;
                    since = used;
                    watches = 0;
                } else if (steps % 2 == 1 && used - since >= limitNanos) {
                    try {
                        answer(outOfTime, true);
                    } catch (IOException runHasEnded) {
                        // Nobody is left to tell.
                    }
                    Runtime.getRuntime().halt(0);
                }
            }
        }
        Runtime.getRuntime().halt(0);
    }
}
