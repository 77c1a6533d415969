/** What a person at a terminal sees and presses: the live panel, tables, and Ctrl-C. It knows nothing of models. */
package io.tracklight.cli.terminal;
