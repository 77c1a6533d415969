/** How records and markers travel between tasks: key groups, numbered channels, and the wire form. */
package io.tracklight.grouping;
