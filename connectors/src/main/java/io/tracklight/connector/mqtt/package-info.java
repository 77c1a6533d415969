/** MQTT 3.1.1 and 5, and the uploads of Neuron gateways. The client library loads only when a task starts. */
@Internal
package io.tracklight.connector.mqtt;

import io.tracklight.node.Internal;
