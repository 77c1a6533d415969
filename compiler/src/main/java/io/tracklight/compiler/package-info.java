/** The compiler's way in: model texts and options go in, and diagnostics and a plan come out. */
package io.tracklight.compiler;
