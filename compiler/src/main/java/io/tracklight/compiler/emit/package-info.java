/** Turns a plan into what Storm runs. The only part of the compiler that knows Storm. */
package io.tracklight.compiler.emit;
