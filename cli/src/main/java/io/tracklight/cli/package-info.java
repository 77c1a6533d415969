/** The {@code tracklight} command: one class for each subcommand. */
package io.tracklight.cli;
