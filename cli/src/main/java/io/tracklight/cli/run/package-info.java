/** One run in this process, from start to summary, and all that it tells the user on the way. */
package io.tracklight.cli.run;
