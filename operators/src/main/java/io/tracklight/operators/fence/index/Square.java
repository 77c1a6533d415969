package io.tracklight.operators.fence.index;

/** The square of 2^shift lattice steps a side whose lower left corner is at that column and row. */
record Square(int column, int row, int shift) {}
