/** The contract of the places where state is kept. */
package io.tracklight.store;
