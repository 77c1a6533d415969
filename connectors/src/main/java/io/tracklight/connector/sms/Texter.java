package io.tracklight.connector.sms;

import io.tracklight.data.Batch;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Sends a text message for each record, one at a time, and puts each on record before the next. */
final class Texter implements Sender {
    private static final String OVER_LIMIT = "`sendLimit` messages have been sent in the last 24 hours";

    private final Gateway gateway;
    private final SentLog sent;
    private final Function<Batch, List<String>> wording;
    private final TaskContext task;

    Texter(Gateway gateway, SentLog sent, Function<Batch, List<String>> wording, TaskContext task) {
        this.gateway = gateway;
        this.sent = sent;
        this.wording = wording;
        this.task = task;
    }

    @Override
    public void send(Batch batch, Rejects rejects) throws IOException {
        List<String> texts = wording.apply(batch);
        // Rejected only at the end, since a failure brings the whole batch again.
        Map<Integer, String> refused = new LinkedHashMap<>();
        for (int row = 0; row < batch.size(); row++) {
            String eventId = batch.eventId(row);
            Optional<String> refusal = sent.has(eventId) ? Optional.empty() : send(eventId, texts.get(row));
            if (refusal.isPresent()) {
                refused.put(row, refusal.get());
            }
        }
        if (refused.containsValue(OVER_LIMIT)) {
            task.warn(OVER_LIMIT + ", so records go to the dead letters");
        }
        refused.forEach((row, reason) -> rejects.reject(batch, row, reason, ""));
    }

    private Optional<String> send(String eventId, String text) throws IOException {
        if (!sent.allowsAnother()) {
            return Optional.of(OVER_LIMIT);
        }
        try {
            Optional<String> refusal = gateway.send(text);
            if (refusal.isEmpty()) {
                sent.add(eventId);
            }
            return refusal;
        } catch (Gateway.Unanswered e) {
            sent.addUnanswered();
            throw e;
        }
    }

    @Override
    public void sync(Rejects rejects) throws IOException {
        sent.sync();
    }

    @Override
    public void close() {
        gateway.close();
    }
}
