/** Separated values, as RFC 4180 has them and as spreadsheets save them. */
package io.tracklight.format.csv;
