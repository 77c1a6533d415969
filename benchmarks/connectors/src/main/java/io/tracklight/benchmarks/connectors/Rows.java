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
        rows.add(new HttpRows.Posting("http-out", 1, 60_000));
        rows.add(new HttpRows.Posting("http-out-500", 500, 8_000_000));
        rows.add(new WebSocketRows.Receiving());
        rows.add(new WebSocketRows.Sending());
        rows.add(new KafkaRows.Receiving());
        rows.add(new KafkaRows.Sending());
        rows.add(new SqlRows.Receiving("sqlite-in"));
        rows.add(new SqlRows.Sending("sqlite-out", 500_000));
        rows.add(new SqlRows.Receiving("postgres-in"));
        rows.add(new SqlRows.Sending("postgres-out", 300_000));
        rows.add(new SearchRow(false));
        rows.add(new SearchRow(true));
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

    static Row named(String name) {
        return all().stream()
                .filter(row -> row.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new BenchmarkFailure("no row is called " + name + "; see --help"));
    }
}
