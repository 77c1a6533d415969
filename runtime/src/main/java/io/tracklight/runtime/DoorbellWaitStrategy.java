package io.tracklight.runtime;

import java.util.Map;
import org.apache.storm.policy.IWaitStrategy;
import org.jspecify.annotations.Nullable;

/** Makes Storm's executors wait on the {@link Doorbells}. Storm makes one for each executor. */
public final class DoorbellWaitStrategy implements IWaitStrategy {
    private String run = "";
    private boolean spout;
    private @Nullable Doorbells doorbells;
    /** Null in an executor of Storm's own. */
    private @Nullable Doorbell own;

    @Override
    public void prepare(Map<String, Object> conf, WaitSituation situation) {
        run = Worker.runId(conf);
        spout = situation == WaitSituation.SPOUT_WAIT;
    }

    @Override
    public int idle(int idleCounter) throws InterruptedException {
        if (doorbells == null) {
            doorbells = Worker.doorbells(run);
            if (doorbells == null) {
                Thread.sleep(5); // None of our tasks has started in this worker.
                return 1;
            }
            own = doorbells.adopt();
        }
        if (own != null) {
            own.goingToSleep();
        } else if (idleCounter == 0) {
            doorbells.systemWentIdle();
        }
        doorbells.sleep(spout, own == null);
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        return 1;
    }
}
