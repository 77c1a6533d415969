/** Senders to Elasticsearch from 6.8 on and to OpenSearch, over their REST API. */
@Internal
package io.tracklight.connector.elastic;

import io.tracklight.node.Internal;
