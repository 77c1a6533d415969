/** What the spouts and bolts of one worker share, and what each of their tasks needs whatever its node. */
package io.tracklight.runtime;
