/** Adds the columns of a fixed table to records. */
package io.tracklight.operators.join;
