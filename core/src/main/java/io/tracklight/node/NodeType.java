package io.tracklight.node;

/**
 * A kind of node. Implementations have no state, and are listed in {@code
 * META-INF/services/io.tracklight.node.NodeType}.
 *
 * <p>Planning runs in {@code check}, and again in every worker. It contacts nothing and starts nothing. It reports all
 * problems that it can find to {@link PlanContext#diagnostics()}, and then throws {@link Unplannable} if it has no
 * plan to return. It is only called with settings that fit the keys.
 */
public sealed interface NodeType permits ReceiverType, OperatorType, SenderType {
    Spec spec();

    /** Whether it works only in a topology that a Java program builds, so that the editor does not offer it. */
    default boolean needsProgram() {
        return false;
    }
}
