package io.tracklight.studio.live;

/**
 * What all layers together may hold.
 *
 * @param states the latest states
 * @param updates recent updates, for followers that keep up
 * @param notices recent removals and fence events
 */
record Memory(Allowance states, Allowance updates, Allowance notices, Allowance fences) {
    /** Takes less than half of a heap of that size. */
    static Memory within(long heap) {
        return new Memory(
                new Allowance(heap / 4), new Allowance(heap / 12), new Allowance(heap / 32), new Allowance(heap / 16));
    }
}
