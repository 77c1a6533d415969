/** WebSocket clients, which also speak to iServer's DataFlow service and to the studio's live layers. */
@Internal
package io.tracklight.connector.websocket;

import io.tracklight.node.Internal;
