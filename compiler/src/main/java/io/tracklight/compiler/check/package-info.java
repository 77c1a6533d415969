/** What must hold between nodes: edges, their order, and the fields where streams merge. */
package io.tracklight.compiler.check;
