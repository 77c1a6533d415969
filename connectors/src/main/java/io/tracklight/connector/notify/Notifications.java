package io.tracklight.connector.notify;

import io.tracklight.data.Batch;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.data.TextColumn;
import io.tracklight.dryrun.Rehearsable;
import io.tracklight.node.Ledger;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.Rejects;
import io.tracklight.node.Routing;
import io.tracklight.node.Sender;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens the one task of a {@link NotificationSender}. */
final class Notifications implements Rehearsable {
    private static final Schema NOTICES =
            Schema.of(new Field("title", FieldType.TEXT), new Field("text", FieldType.TEXT));

    private final Wording wording;
    private final QuietPeriod quiet;
    private final Channel.Factory channels;

    /** How far a batch has come that is sent again after a failure, so that nobody gets its first notices twice. */
    private static final class Progress {
        final Batch batch;
        int rows;

        Progress(Batch batch) {
            this.batch = batch;
        }
    }

    private volatile @Nullable Progress unfinished;

    Notifications(Wording wording, QuietPeriod quiet, Channel.Factory channels) {
        this.wording = wording;
        this.quiet = quiet;
        this.channels = channels;
    }

    @Override
    public Sender open(TaskContext task) throws IOException {
        Ledger sent = task.ledger();
        // What a failure has left unwritten.
        sent.sync();
        Channel channel = channels.open(task);
        return new Sender() {
            @Override
            public void send(Batch batch, Rejects rejects) throws IOException {
                Progress before = unfinished;
                Progress progress = before != null && before.batch == batch ? before : new Progress(batch);
                unfinished = progress;
                notifyOf(progress, channel, sent, rejects);
                unfinished = null;
            }

            @Override
            public void close() throws IOException {
                channel.close();
            }
        };
    }

    private void notifyOf(Progress progress, Channel channel, Ledger sent, Rejects rejects) throws IOException {
        Batch batch = progress.batch;
        TextColumn keys = quiet.keys(batch);
        BitSet refused = new BitSet();
        for (; progress.rows < batch.size(); progress.rows++) {
            int row = progress.rows;
            if (!quiet.covers(sent, keys, batch, row)) {
                Batch record = batch.select(new int[] {row}, 1);
                channel.deliver(wording.of(record), record, (same, first, reason, detail) -> {
                    refused.set(row);
                    rejects.reject(batch, row, reason, detail);
                });
                if (!refused.get(row)) {
                    quiet.start(sent, keys, batch, row);
                }
            }
        }
    }

    @Override
    public OperatorPlan rehearsal() {
        return new OperatorPlan(NOTICES, Routing.BY_ID, null, task -> (batch, out) -> {
            Channel shown = (notice, record, rejects) -> out.emit(
                    record.withColumns(TextColumn.of(List.of(notice.title())), TextColumn.of(List.of(notice.text()))));
            try {
                notifyOf(new Progress(batch), shown, task.ledger(), out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
