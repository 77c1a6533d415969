/** A checked model, ready to run: what the compiler hands to whatever drives the nodes. */
package io.tracklight.plan;
