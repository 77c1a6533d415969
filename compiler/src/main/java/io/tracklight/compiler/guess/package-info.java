/** Works out a receiver's reader and fields from a sample of the user's data. */
package io.tracklight.compiler.guess;
