package io.tracklight.operators.script;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.Column;
import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.ValueCodec;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Operator;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.locationtech.jts.geom.Geometry;

/** Passes batches through script processes. Its tasks share the idle processes, which so outlast a rewind. */
final class Scripted implements Operator {
    /** A process may have ended for idleness or by a signal. One that never answers cannot work. */
    private static final int TRIES = 3;

    /** Keeps the frames of records, and the batches made of answers, small. */
    private static final int MOST_BYTES = 1 << 20;

    private final Assignment assignment;
    private final long memory;
    private final int[] inputColumns;
    private final List<Integer> targets;
    private final Queue<ScriptProcess> idle = new ConcurrentLinkedQueue<>();

    /** Takes the column of each input and output field. */
    Scripted(Assignment assignment, long memory, int[] inputColumns, List<Integer> targets) {
        this.assignment = assignment;
        this.memory = memory;
        this.inputColumns = inputColumns;
        this.targets = targets;
    }

    @Override
    public void process(Batch batch, Output out) {
        Answers answers = new Answers(batch, out);
        for (int failures = 0; answers.next < batch.size(); ) {
            int before = answers.next;
            ScriptProcess process =
                    Objects.requireNonNullElseGet(idle.poll(), () -> new ScriptProcess(assignment, memory));
            try {
                exchange(process, answers);
                idle.add(process);
                failures = 0;
            } catch (IOException e) {
                String lastWords = process.end();
                failures = answers.next > before ? 0 : failures + 1;
                if (failures == TRIES) {
                    throw new NodeFailure("the process that runs the script keeps ending: " + lastWords, e);
                }
            } catch (RuntimeException e) {
                process.end();
                throw e;
            }
        }
        answers.emit();
    }

    @Override
    public void release() {
        for (ScriptProcess process = idle.poll(); process != null; process = idle.poll()) {
            process.end();
        }
    }

    private void exchange(ScriptProcess process, Answers answers) throws IOException {
        Batch batch = answers.batch;
        Bytes records = new Bytes(4096);
        int end = answers.next;
        for (; end < batch.size() && records.size() < MOST_BYTES; end++) {
            records.appendLong(batch.eventHash(end));
            for (int column : inputColumns) {
                Object value = batch.column(column).get(end);
                ValueCodec.write(value instanceof Geometry shape ? shape.toText() : value, records);
            }
        }
        process.send(records);
        while (answers.next < end) {
            answers.take(process.answer());
        }
    }

    private final class Answers {
        final Batch batch;
        /** The first row that has no answer yet. */
        int next;

        private final Output out;
        private final int[] rows;
        private final ColumnBuilder[] values = new ColumnBuilder[targets.size()];
        private int count;
        private int bytes;

        Answers(Batch batch, Output out) {
            this.batch = batch;
            this.out = out;
            rows = new int[batch.size()];
            clear();
        }

        private void clear() {
            Arrays.setAll(
                    values, i -> ColumnBuilder.of(assignment.outputs().get(i).type(), 16));
            count = 0;
            bytes = 0;
        }

        void take(BytesReader answer) {
            int row = next++;
            byte kind = answer.readByte();
            if (kind == Frames.REJECTED) {
                out.reject(batch, row, answer.readText(), answer.readText());
            } else if (kind == Frames.MAPPED) {
                for (int i = 0; i < values.length; i++) {
                    if (answer.readByte() != 0) {
                        values[i].setValue(count, ValueCodec.read(answer));
                    } else if (targets.get(i) < batch.columnCount()) {
                        values[i].copy(count, batch.column(targets.get(i)), row);
                    } else {
                        values[i].setNull(count);
                    }
                }
                rows[count++] = row;
                bytes += answer.array().length;
                if (bytes > MOST_BYTES) {
                    emit();
                }
            }
        }

        void emit() {
            Batch mapped = batch.select(rows, count);
            for (int i = 0; i < values.length; i++) {
                Column column = values[i].build(count);
                mapped = targets.get(i) < batch.columnCount()
                        ? mapped.withColumn(targets.get(i), column)
                        : mapped.append(column);
            }
            clear();
            out.emit(mapped);
        }
    }
}
