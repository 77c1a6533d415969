package io.tracklight.connector.kafka;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.Source;
import io.tracklight.node.NodeFailure;
import org.apache.kafka.common.TopicPartition;

/**
 * The stored position in one partition.
 *
 * @param partition {@link #NO_PARTITION} records that the topic did not exist yet
 * @param topicId changes when the topic is deleted and made again
 * @param firstCount the topic's partitions at the first start; any other is new, and is read from its start
 * @param offset of the next message to read
 */
record Place(String topic, int partition, String topicId, int firstCount, long offset) {
    static final int NO_PARTITION = -1;
    /** The first; apart from the versions of other receivers' positions, since a node can change its kind. */
    private static final byte VERSION = 64;

    static Place read(byte[] position) {
        BytesReader in = new BytesReader(position);
        if (in.readByte() != VERSION) {
            throw new NodeFailure(
                    "the saved offsets come from another version of Tracklight or another kind of receiver;"
                            + " run with --fresh to start over");
        }
        return new Place(in.readText(), in.readInt(), in.readText(), in.readInt(), in.readLong());
    }

    byte[] position() {
        Bytes out = new Bytes(64);
        out.append(VERSION);
        out.appendText(topic);
        out.appendInt(partition);
        out.appendText(topicId);
        out.appendInt(firstCount);
        out.appendLong(offset);
        return out.toArray();
    }

    String name() {
        return partition == NO_PARTITION ? topic : topic + "[" + partition + "]";
    }

    TopicPartition topicPartition() {
        return new TopicPartition(topic, partition);
    }

    Place at(long next) {
        return new Place(topic, partition, topicId, firstCount, next);
    }

    Source source(String nodeName) {
        return Source.of("kafka\0" + nodeName + "\0" + topicId + "\0" + name(), name() + " offset");
    }
}
