package io.tracklight.connector.elastic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.tracklight.connector.upsert.FeatureKey;
import io.tracklight.connector.upsert.Newest;
import io.tracklight.connector.upsert.Refusals;
import io.tracklight.connector.upsert.Stamp;
import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.TextColumn;
import io.tracklight.format.json.JsonSyntax;
import io.tracklight.keyed.KeyTable;
import io.tracklight.node.Encoder;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import io.tracklight.node.TaskContext;
import io.tracklight.text.Numbers;
import java.io.IOException;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Replaces each feature's document with a newer record. It remembers what each document holds, asks the index about
 * those it has not met, and writes on the condition that the document is still the same. So neither a replay nor a
 * request that timed out and arrives late can put an older record back.
 */
final class Updater implements Sender {
    /** A longer one would fail its whole request. */
    private static final int LONGEST_ID = 512;

    private static final int MOST_REMEMBERED = 1 << 20;
    private static final int MOST_CONFLICTS = 10;

    // The words of a slot. A primary term counts from 1, so 0 stands for no document.
    private static final int PRIMARY_TERM = 0;
    private static final int SEQ_NO = 1;
    private static final int TIME = 2;
    private static final int SOURCE = 3;
    private static final int PLACE = 4;
    private static final int WORDS = 5;

    private static final byte[] CREATE = "{\"create\":{\"_id\":".getBytes(UTF_8);
    private static final byte[] REPLACE = "{\"index\":{\"_id\":".getBytes(UTF_8);
    private static final byte[] IF_SEQ_NO = ",\"if_seq_no\":".getBytes(UTF_8);
    private static final byte[] IF_PRIMARY_TERM = ",\"if_primary_term\":".getBytes(UTF_8);
    private static final byte[] BEFORE_STAMP = ("}}\n{\"" + Stamp.NAME + "\":\"").getBytes(UTF_8);
    private static final byte[] AFTER_STAMP = "\",".getBytes(UTF_8);

    private final Index index;
    private final Bulk bulk;
    private final Encoder encoder;
    private final FeatureKey feature;
    private final long history;
    private final JsonSyntax json = new JsonSyntax();
    private KeyTable stored = new KeyTable(WORDS);

    private Updater(Index index, Encoder encoder, FeatureKey feature, long history) {
        this.index = index;
        this.encoder = encoder;
        this.feature = feature;
        this.history = history;
        bulk = new Bulk(index);
    }

    static Sender open(Destination destination, FeatureKey feature, TaskContext task) throws IOException {
        long history = task.history();
        return new Updater(
                Index.open(destination, task), destination.documents().newEncoder(), feature, history);
    }

    @Override
    public void send(Batch batch, Rejects rejects) throws IOException {
        if (stored.size() > MOST_REMEMBERED) {
            stored = new KeyTable(WORDS);
        }
        Refusals refusals = new Refusals();
        Newest newest = new Newest(batch, feature, LONGEST_ID, history, refusals);
        int[] rows = newest.rows();
        Encoder.Encoded documents = encoder.encode(batch);
        int[] slots = new int[batch.size()];
        for (int conflicts = 0; rows.length > 0; ) {
            findStored(newest.ids(), rows, slots);
            int[] newer = IntStream.of(rows)
                    .filter(row -> newest.stamp(row).replaces(stampIn(slots[row])))
                    .toArray();
            IntStream.Builder again = IntStream.builder();
            boolean conflict = false;
            for (Bulk.Outcome outcome :
                    bulk.write(newer, (row, out) -> write(newest, row, slots[row], documents, out))) {
                int row = outcome.row();
                if (outcome.isWritten()) {
                    remember(slots[row], outcome.primaryTerm(), outcome.seqNo(), newest.stamp(row));
                } else if (outcome.isConflict()) {
                    conflict = true;
                    stored.remove(slots[row]);
                    again.add(row);
                } else {
                    outcome.rejectTo(refusals, batch);
                    again.add(newest.insteadOf(row));
                }
            }
            if (conflict && ++conflicts == MOST_CONFLICTS) {
                throw index.cannotTakeRecords("something else keeps changing the same documents");
            }
            rows = again.build().filter(row -> row != Newest.NO_ROW).toArray();
        }
        refusals.passTo(rejects);
    }

    /** Gives each of those rows the slot of its document. */
    private void findStored(TextColumn ids, int[] rows, int[] slots) throws IOException {
        stored.find(ids, slots);
        int[] unknown =
                IntStream.of(rows).filter(row -> slots[row] == KeyTable.ABSENT).toArray();
        if (unknown.length == 0) {
            return;
        }
        String list = IntStream.of(unknown)
                .mapToObj(row -> JsonSyntax.quote(requireNonNull(ids.get(row))))
                .collect(Collectors.joining(",", "{\"ids\":[", "]}"));
        JsonNode found = index.tree(index.post("_mget", Map.of("_source", Stamp.NAME), Index.body(list)))
                .path("docs");
        if (found.size() != unknown.length) {
            throw index.notUnderstood();
        }
        for (int i = 0; i < unknown.length; i++) {
            JsonNode document = found.path(i);
            if (document.has("error")) {
                throw index.cannotTakeRecords(Index.describe(document.path("error")));
            }
            int row = unknown[i];
            slots[row] = stored.add(ids.bytes(), ids.start(row), ids.length(row));
            remember(
                    slots[row],
                    document.path("_primary_term").asLong(),
                    document.path("_seq_no").asLong(),
                    stampOf(document.path("_source").path(Stamp.NAME).asText()));
        }
    }

    private static Stamp stampOf(String base64) {
        try {
            return Stamp.of(Base64.getDecoder().decode(base64));
        } catch (IllegalArgumentException foreign) {
            return Stamp.NONE;
        }
    }

    private void remember(int slot, long primaryTerm, long seqNo, Stamp stamp) {
        stored.set(slot, PRIMARY_TERM, primaryTerm);
        stored.set(slot, SEQ_NO, seqNo);
        stored.set(slot, TIME, stamp.time());
        stored.set(slot, SOURCE, stamp.source());
        stored.set(slot, PLACE, stamp.place());
    }

    private Stamp stampIn(int slot) {
        return new Stamp(stored.get(slot, TIME), stored.get(slot, SOURCE), stored.get(slot, PLACE));
    }

    private void write(Newest newest, int row, int slot, Encoder.Encoded documents, Bytes out) {
        TextColumn ids = newest.ids();
        boolean exists = stored.get(slot, PRIMARY_TERM) != 0;
        out.append(exists ? REPLACE : CREATE);
        json.text(ids.bytes(), ids.start(row), ids.length(row), out);
        if (exists) {
            out.append(IF_SEQ_NO);
            Numbers.append(stored.get(slot, SEQ_NO), out);
            out.append(IF_PRIMARY_TERM);
            Numbers.append(stored.get(slot, PRIMARY_TERM), out);
        }
        out.append(BEFORE_STAMP);
        out.append(Base64.getEncoder().encode(newest.stamp(row).bytes()));
        out.append(AFTER_STAMP);
        int afterBrace = documents.start(row) + 1;
        out.append(documents.bytes(), afterBrace, documents.ends()[row] - afterBrace);
    }

    @Override
    public void close() {
        index.close();
    }
}
