/** Senders to Elasticsearch from 6.8 on and to OpenSearch, over their REST API. */
package io.tracklight.connector.elastic;
