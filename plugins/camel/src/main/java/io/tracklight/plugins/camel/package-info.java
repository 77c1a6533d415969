/** Receives from any Apache Camel endpoint. */
package io.tracklight.plugins.camel;
