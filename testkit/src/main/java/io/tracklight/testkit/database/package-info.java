/** Database and search servers of a test's own, on loopback. */
package io.tracklight.testkit.database;
