/** Who may do what: tokens, and the checks of {@code Host} and {@code Origin}. */
package io.tracklight.studio.access;
