/** The contracts of the places where state is kept and files are read, and what remote ones have in common. */
package io.tracklight.store;
