package io.tracklight.operators.fence;

/** The position at hand, and what is known of its object. One instance serves each record of a task in turn. */
final class Fix {
    /** Where a fix lies, with all of its uncertainty. */
    enum Side {
        IN,
        OUT,
        UNSURE
    }

    int row;
    double x;
    double y;

    /** In metres. */
    double accuracy;

    /** {@link EventTimes#NEVER} if unknown. */
    long time;

    boolean isFirst;

    /** Which edition of the fences the object's last position met. */
    int lastEdition;

    /**
     * The side of a fence that has been grown by a margin in metres.
     *
     * @param shape the fence's number in the index
     * @param inside whether the fence itself holds the position
     */
    Side side(Locator locator, int shape, boolean inside, double margin) {
        if (inside) {
            return accuracy > margin && locator.edges().isNearEdge(shape, x, y, accuracy - margin, true)
                    ? Side.UNSURE
                    : Side.IN;
        } else if (margin + accuracy == 0 || !locator.edges().isNearEdge(shape, x, y, margin + accuracy, false)) {
            return Side.OUT;
        }
        boolean within = accuracy == 0
                || (margin > accuracy && locator.edges().isNearEdge(shape, x, y, margin - accuracy, false));
        return within ? Side.IN : Side.UNSURE;
    }
}
