package io.tracklight.dryrun;

import io.tracklight.data.Batch;
import io.tracklight.data.Schema;
import io.tracklight.node.Ledger;
import io.tracklight.node.Operator;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.SilentTask;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import io.tracklight.time.Watermarks;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The one task of a node in a dry run. */
final class Station implements Operator.Output, SilentTask {
    private final PlannedNode node;
    private final DryRun.Listener listener;
    private final OperatorPlan plan;
    private final Operator operator;
    private final List<String> recordInputs;
    private final Watermarks watermarks;
    private final Ledger ledger = new MemoryLedger();
    private final List<Station> readers = new ArrayList<>();

    Station(Plan whole, PlannedNode node, DryRun.Listener listener) {
        this.node = node;
        this.listener = listener;
        plan = logicOf(node);
        recordInputs = node.recordInputs();
        watermarks = new Watermarks(recordInputs.size(), clocks(whole));
        operator = plan.factory().open(this);
    }

    /** The inputs, in groups that carry the same receivers' time. */
    private List<int[]> clocks(Plan whole) {
        return recordInputs.stream().collect(Collectors.groupingBy(whole::receiverNamesAbove)).values().stream()
                .map(inputs -> inputs.stream().mapToInt(recordInputs::indexOf).toArray())
                .toList();
    }

    private static OperatorPlan logicOf(PlannedNode node) {
        if (node instanceof PlannedNode.Operating operating) {
            return operating.plan();
        } else if (node instanceof PlannedNode.Sending sender
                && sender.plan().factory() instanceof Rehearsable rehearsable) {
            return rehearsable.rehearsal();
        }
        return OperatorPlan.stateless(node.output(), (batch, out) -> out.emit(batch));
    }

    void leadTo(Station reader) {
        readers.add(reader);
    }

    Schema output() {
        return plan.output();
    }

    @Override
    public void emit(Batch batch) {
        if (batch.size() > 0) {
            listener.emitted(node.name(), batch);
            readers.forEach(reader -> reader.take(node.name(), batch));
        }
    }

    private void take(String input, Batch sent) {
        Batch batch = recordInputs.size() > 1 ? sent.byWayOf(input) : sent;
        if (plan.routing().broadcastInputs().contains(input)) {
            operator.broadcast(input, batch, this);
        } else {
            // A real run makes the change at a checkpoint, which it takes as soon as it can.
            if (operator.hasPendingChange()) {
                operator.applyChange();
            }
            operator.process(plan.routing().spread().apply(batch), this);
        }
    }

    /** Tells the readers how far event time has come here. */
    void announce(long watermark, boolean quiet) {
        for (Station reader : readers) {
            Watermarks reached = reader.watermarks;
            int channel = reader.recordInputs.indexOf(node.name());
            if (channel >= 0 && reached.update(channel, watermark, quiet)) {
                reader.operator.advance(reached.watermark(), reader);
                reader.announce(reached.watermark(), reached.isQuiet());
            }
        }
    }

    void release() {
        operator.release();
    }

    void finish() {
        operator.finish(this);
    }

    @Override
    public void reject(Batch batch, int row, String reason, String detail) {
        listener.rejected(node.name(), batch, row, reason, detail);
    }

    @Override
    public String nodeName() {
        return node.name();
    }

    @Override
    public boolean once() {
        return true;
    }

    @Override
    public Ledger ledger() {
        return ledger;
    }
}
