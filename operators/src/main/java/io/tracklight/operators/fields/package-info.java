/** The stateless nodes that filter records by an expression, and add, change, rename and delete their fields. */
package io.tracklight.operators.fields;
