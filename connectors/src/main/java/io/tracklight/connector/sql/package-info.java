/** Tables of PostgreSQL, PostGIS and SQLite, over JDBC. A driver is loaded at the first connection. */
@Internal
package io.tracklight.connector.sql;

import io.tracklight.node.Internal;
