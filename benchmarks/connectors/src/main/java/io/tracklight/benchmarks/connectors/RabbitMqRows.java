package io.tracklight.benchmarks.connectors;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.MessageProperties;
import io.tracklight.testkit.broker.RabbitMq;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Plain persistent messages on a durable queue of RabbitMQ. */
final class RabbitMqRows extends QueueRows {
    RabbitMqRows() {
        super("rabbitmq", 240_000, 160_000);
    }

    private static Connection connect(int port) throws Exception {
        ConnectionFactory factory = new ConnectionFactory();
        factory.setHost("127.0.0.1");
        factory.setPort(port);
        return factory.newConnection();
    }

    @Override
    Running start(Path folder) throws IOException {
        RabbitMq broker = new RabbitMq(folder);
        return new Running(broker.port(), broker);
    }

    @Override
    String senderKeys() {
        return ", 'amqp': true";
    }

    @Override
    long produce(int port, Positions positions) throws Exception {
        try (Connection connection = connect(port)) {
            Channel channel = connection.createChannel();
            channel.queueDeclare(QUEUE, true, false, false, null);
            channel.confirmSelect();
            for (int record = 0; record < positions.count(); record++) {
                channel.basicPublish(
                        "", QUEUE, true, MessageProperties.MINIMAL_PERSISTENT_BASIC, positions.message(record));
                if ((record + 1) % BATCH == 0) {
                    channel.waitForConfirmsOrDie();
                }
            }
            channel.waitForConfirmsOrDie();
        }
        return positions.count();
    }

    @Override
    long consume(int port, int count) throws Exception {
        try (Connection connection = connect(port)) {
            Channel channel = connection.createChannel();
            BlockingQueue<Delivery> arrived = new LinkedBlockingQueue<>();
            channel.basicQos(Backlog.WINDOW);
            channel.basicConsume(QUEUE, false, (consumer, message) -> arrived.add(message), consumer -> {});
            return Backlog.drain(
                    new Backlog.Consumer<Delivery>() {
                        @Override
                        public @Nullable Delivery next(long waitMillis) throws InterruptedException {
                            return arrived.poll(waitMillis, TimeUnit.MILLISECONDS);
                        }

                        @Override
                        public byte[] body(Delivery message) {
                            return message.getBody();
                        }

                        @Override
                        public void acknowledge(List<Delivery> group) throws IOException {
                            channel.basicAck(
                                    group.get(group.size() - 1).getEnvelope().getDeliveryTag(), true);
                        }
                    },
                    count);
        }
    }

    @Override
    long purge(int port) throws Exception {
        try (Connection connection = connect(port)) {
            return connection.createChannel().queuePurge(QUEUE).getMessageCount();
        }
    }
}
