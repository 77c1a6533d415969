/** From a model's text to its nodes and their settings. Knows nothing of edges or fields. */
package io.tracklight.compiler.parse;
