/**
 * Model tests: files that give a model's input and what its nodes must put out. {@link
 * io.tracklight.compiler.modeltest.ModelTests} finds and runs them.
 */
@Internal
package io.tracklight.compiler.modeltest;

import io.tracklight.node.Internal;
