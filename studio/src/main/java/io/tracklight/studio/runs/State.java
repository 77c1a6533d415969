package io.tracklight.studio.runs;

/** Where a run stands. */
enum State {
    NONE,
    SUBMITTING,
    /** Nimbus has it, and no worker has reported yet. */
    SUBMITTED,
    STARTING,
    RUNNING,
    /** Its workers have stopped reporting without a last word. */
    SILENT,
    STOPPING,
    STOPPED,
    FINISHED,
    FAILED
}
