/** The one bolt that drives any operator or sender. */
package io.tracklight.bolts;
