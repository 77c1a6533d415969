/** Writes records to standard output. */
package io.tracklight.connector.console;
