/** A client of the studio's live layers; start at {@link io.tracklight.client.StudioClient}. It needs Jackson and nothing else. */
package io.tracklight.client;
