/** What senders that write by key share: which record of a feature is the newest. Depends on {@code core} alone. */
package io.tracklight.connector.upsert;
