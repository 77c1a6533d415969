/** Filters in the text form of OGC's Common Query Language, CQL2. */
package io.tracklight.studio.ogc.cql;
