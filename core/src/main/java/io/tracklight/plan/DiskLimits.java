package io.tracklight.plan;

/**
 * The most bytes that a topology keeps on disk, apart from its checkpoints.
 *
 * @param journal for each receiver
 * @param deadLetters for each worker
 */
public record DiskLimits(long journal, long deadLetters) {
    public static final DiskLimits NONE = new DiskLimits(Long.MAX_VALUE, Long.MAX_VALUE);
}
