/** Tables of PostgreSQL, PostGIS and SQLite, over JDBC. A driver is loaded at the first connection. */
package io.tracklight.connector.sql;
