/** Records in flight: schemas, and immutable batches of typed columns. Depends on no other Tracklight package. */
package io.tracklight.data;
