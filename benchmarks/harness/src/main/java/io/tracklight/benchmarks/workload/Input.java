package io.tracklight.benchmarks.workload;

import io.tracklight.benchmarks.job.Format;

/**
 * A file of positions.
 *
 * @param objects how many report in turn; real tracks bring their own
 */
public record Input(Shape shape, Format format, int objects, long events) {
    /** What the records are like. */
    public enum Shape {
        WALKS(0),
        /** Half of the records are of one object, once all have reported. */
        BUSY(0),
        WIDE(94),
        LONG_TEXT(1),
        NON_ASCII(1),
        BUSES(1),
        FLIGHTS(0);

        /** After the usual six: numeric readings, and then a note. */
        public final int extraColumns;

        Shape(int extraColumns) {
            this.extraColumns = extraColumns;
        }

        public boolean isReal() {
            return this == BUSES || this == FLIGHTS;
        }
    }

    public Input with(int objects, long events) {
        return new Input(shape, format, objects, events);
    }
}
