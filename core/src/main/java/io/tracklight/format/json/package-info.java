/** JSON records: one to a line, pretty-printed, or in an array of any length. */
package io.tracklight.format.json;
