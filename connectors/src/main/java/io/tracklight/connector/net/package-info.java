/** What the network protocols share. Depends on none of them. */
package io.tracklight.connector.net;
