/** What a node that uses a network needs, whatever its protocol: certificates, and one line on why a connection failed. */
package io.tracklight.net;
