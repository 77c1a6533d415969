/** What the compiler knows, as text for people and tools: diagnostics, graphs, the node reference, the schema. */
package io.tracklight.compiler.report;
