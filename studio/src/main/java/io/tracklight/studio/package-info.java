/** The studio's server, put together from the features in the packages below. */
package io.tracklight.studio;
