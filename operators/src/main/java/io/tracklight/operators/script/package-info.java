/**
 * JavaScript on records. Scripts run in a process of their own, because nothing else bounds the time and memory that a
 * built-in function such as {@code fill} can take.
 */
@Internal
package io.tracklight.operators.script;

import io.tracklight.node.Internal;
