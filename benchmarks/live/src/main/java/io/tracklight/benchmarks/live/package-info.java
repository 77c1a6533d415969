/** Loads one live layer of a studio, from the same machine, and checks what its subscribers and queries get. */
package io.tracklight.benchmarks.live;
