/** Filters in the text form of OGC's Common Query Language, CQL2. */
@Internal
package io.tracklight.studio.ogc.cql;

import io.tracklight.node.Internal;
