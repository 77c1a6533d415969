/** Loads the jars that add nodes, formatters and storage. */
package io.tracklight.plugin;
