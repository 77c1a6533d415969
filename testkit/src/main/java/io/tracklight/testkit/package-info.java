/** Drives nodes in tests, without Storm. Depends on core alone. */
package io.tracklight.testkit;
