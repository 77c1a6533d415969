/** Numbers and times as text: the one place where they are parsed from bytes and printed to bytes. */
package io.tracklight.text;
