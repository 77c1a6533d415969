package io.tracklight.connector.mqtt;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.node.ReceiverPlan;
import io.tracklight.testkit.Planned;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.contract.Lines;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MqttPlanningTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'url': 'h', 'topic': 'a/#/b'                     | a wildcard stands for a whole level
            'url': 'h', 'topic': 'bus+'                      | a wildcard stands for a whole level
            'url': 'h', 'topic': '$share/group'              | this is not a topic filter
            'url': 'h', 'topics': []                         | no topic is given
            'url': 'ws://h', 'topic': 'a'                    | this is not the address of one broker
            'url': 'mqtt://me:secret@h', 'topic': 'a'        | this is not the address of one broker
            'url': 'h?x=1', 'topic': 'a'                     | this is not the address of one broker
            'url': 'h:1883', 'port': 1884, 'topic': 'a'      | this URL's port cannot be used
            'url': 'tcp://h', 'tls': {}, 'topic': 'a'        | `tls` is given, but this URL does not use it
            'url': 'h', 'password': 'p', 'topic': 'a'        | a password needs a user
            'url': 'h', 'keepAlive': 60, 'topic': 'a'        | `keepAlive` must be from 1 second
            'url': 'h', 'version': 4, 'topic': 'a'           | 3.1.1
            """)
    void mistakeInAReceiverIsNamed(String keys, String error) {
        assertThat(Lines.receiver(Planning.here(), new MqttReceiver(), keys)
                        .error()
                        .message())
                .contains(error)
                .doesNotContain("secret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'attribute': 'topik', 'nType': 'TEXT'                | no attribute `topik`
            'attribute': 'topic', 'nType': 'INT32'               | a field with an `attribute` is TEXT
            'attribute': 'topic', 'source': '1', 'nType': 'TEXT' | has no `source`
            """)
    void mistakeInAnAttributeIsNamed(String field, String error) {
        String keys =
                "'url': 'h', 'topic': 'a', 'metadata': {'fieldInfos': [{'name': 'a', 'source': '0', 'nType': 'TEXT'},"
                        + " {'name': 't', " + field + "}]}";

        assertThat(Lines.receiver(Planning.here(), new MqttReceiver(), keys)
                        .error()
                        .message())
                .contains(error);
    }

    @Test
    void senderTakesNoWildcard() {
        assertThat(Lines.sender(Planning.here(), new MqttSender(), "'url': '[::1]:1883', 'topic': 'fleet/+'")
                        .error()
                        .message())
                .contains("has no wildcard");
    }

    @Test
    void neuronTagNeedsItsPath() {
        Planned<ReceiverPlan> planned = Planning.here().receiver(new NeuronReceiver(), """
                {"url": "h", "topic": "a", "metadata": {"fieldInfos": [{"name": "speed", "nType": "DOUBLE"}]}}""");

        assertThat(planned.error().hint()).contains("\"source\": \"values.speed\"");
    }
}
