/** The notifications that runs have sent to the studio. */
package io.tracklight.studio.inbox;
