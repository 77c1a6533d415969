/** The layers' past, in one SQLite file with bounds on age and size, and the API that reads and exports it. */
package io.tracklight.studio.history;
