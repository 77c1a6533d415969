package io.tracklight.benchmarks.connectors;

import io.tracklight.benchmarks.harness.BenchmarkFailure;
import java.util.ArrayList;
import java.util.List;

/** Every row of the report, in its order. */
final class Rows {
    private Rows() {}

    static List<Row> all() {
        List<Row> rows = new ArrayList<>();
        rows.add(new SocketRows.Receiving());
        rows.add(new SocketRows.Listening());
        rows.add(new SocketRows.Sending());
        rows.add(new UdpRow());
        rows.add(new HttpRows.Polling());
        rows.add(new HttpRows.Pushed());
        rows.add(new HttpRows.Posting("http-out", 1, 40_000));
        rows.add(new HttpRows.Posting("http-out-500", 500, 24_000_000));
        rows.add(new WebSocketRows.Receiving());
        rows.add(new WebSocketRows.Sending());
        rows.addAll(KafkaRows.rows());
        rows.addAll(SqlRows.rows());
        rows.addAll(SearchRow.rows());
        rows.add(new MqttRows.Receiving());
        rows.add(new MqttRows.Neuron());
        rows.add(new MqttRows.Sending());
        rows.addAll(new ActiveMqRows().rows());
        rows.addAll(new RabbitMqRows().rows());
        rows.add(new SmsRow());
        rows.add(new PluginRows.Hdfs());
        rows.add(new PluginRows.S3());
        rows.add(new PluginRows.Camel());
        rows.add(new PluginRows.Video());
        return rows;
    }

    /** In the report's order, where rows that share a server are neighbours. */
    static List<Row> named(List<String> names) {
        List<Row> rows =
                all().stream().filter(row -> names.contains(row.name())).toList();
        for (String name : names) {
            if (rows.stream().noneMatch(row -> row.name().equals(name))) {
                throw new BenchmarkFailure("no row is called " + name + "; see --help");
            }
        }
        return rows;
    }
}
