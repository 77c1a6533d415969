/** What the compiler knows, as text for people and tools: diagnostics, graphs, the node reference, the schema. */
@Internal
package io.tracklight.compiler.report;

import io.tracklight.node.Internal;
