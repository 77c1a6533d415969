/** Works out a first model from a sample of the user's data. */
package io.tracklight.cli.init;
