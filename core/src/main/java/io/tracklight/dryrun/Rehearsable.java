package io.tracklight.dryrun;

import io.tracklight.node.OperatorPlan;
import io.tracklight.node.Sender;

/**
 * The factory of a sender that decides for itself what it sends. A dry run shows that decision in place of the records
 * that reach the sender.
 */
public interface Rehearsable extends Sender.Factory {
    /** Puts out a record for each message that would be sent. It contacts nothing and stores nothing. */
    OperatorPlan rehearsal();
}
