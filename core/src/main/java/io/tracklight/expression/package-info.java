/**
 * The expression language of filters, mappers and computed fields. Text is parsed into {@code Syntax}, checked against
 * a schema into {@code Term}s, and evaluated a column at a time. {@link io.tracklight.expression.Expression} is the way
 * in.
 */
package io.tracklight.expression;
