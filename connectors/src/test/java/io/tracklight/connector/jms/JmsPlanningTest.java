package io.tracklight.connector.jms;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.node.SenderPlan;
import io.tracklight.testkit.Planned;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.contract.Lines;
import org.junit.jupiter.api.Test;

class JmsPlanningTest {
    private static Planned<SenderPlan> plan(String jdniName, String more) {
        return Lines.sender(
                Planning.here(),
                new JmsSender(),
                "'url': 'h', 'queueName': 'q', 'jdniName': '" + jdniName + "'" + more);
    }

    @Test
    void unknownProviderIsRefusedWithTheKnownOnes() {
        assertThat(plan("com.ibm.websphere.naming.WsnInitialContextFactory", "")
                        .error()
                        .message())
                .contains("ActiveMQInitialContextFactory", "rabbitmq");
    }

    @Test
    void plainAmqpIsForRabbitMqAlone() {
        assertThat(plan("rabbitmq", ", 'amqp': true").errors()).isEmpty();
        assertThat(plan("activemq", ", 'amqp': true").errors()).containsExactly("`amqp` is for RabbitMQ alone");
    }
}
