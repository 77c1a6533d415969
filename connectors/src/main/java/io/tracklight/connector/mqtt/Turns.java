package io.tracklight.connector.mqtt;

import com.hivemq.client.internal.mqtt.MqttClientConnectionConfig;
import com.hivemq.client.mqtt.lifecycle.MqttClientConnectedContext;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.flush.FlushConsolidationHandler;

/**
 * Makes a connection's thread read and acknowledge in turns, with one write for a turn's acknowledgements. Left to
 * itself it writes each alone, and falls behind its reading until a backlog has used up the packet IDs.
 */
final class Turns extends FlushConsolidationHandler {
    private Turns() {
        super(DEFAULT_EXPLICIT_FLUSH_AFTER_FLUSHES, true);
    }

    /** The library has no API for its channel. */
    static void takeOn(MqttClientConnectedContext connected) {
        MqttClientConnectionConfig connection = (MqttClientConnectionConfig)
                connected.getClientConfig().getConnectionConfig().orElseThrow();
        connection.getChannel().pipeline().addFirst(new Turns());
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) throws Exception {
        Channel channel = context.channel();
        channel.config().setAutoRead(false);
        super.channelRead(context, bytes);
        // Behind the acknowledgements that have been asked for so far.
        channel.eventLoop().execute(() -> channel.config().setAutoRead(true));
    }
}
