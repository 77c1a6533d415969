package io.tracklight.connector.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.Hash;
import io.tracklight.data.LongColumn;
import io.tracklight.data.Source;
import io.tracklight.data.TextColumn;
import io.tracklight.node.Intake;
import io.tracklight.node.Receiver;
import io.tracklight.node.StoredVersion;
import io.tracklight.node.TaskContext;
import io.tracklight.text.Numbers;
import io.tracklight.time.EventTimes;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The task of a {@link SimulatorReceiver}. Its position is the start time, and the report and object that come next. */
final class Simulation implements Receiver {
    private static final int VERSION = 1;
    private static final String POSITION = "simulation";
    private static final byte[] ID_PREFIX = "sim-".getBytes(UTF_8);

    /**
     * When the reports come.
     *
     * @param start null for the moment of the first start
     * @param reports of each object
     */
    record Schedule(@Nullable Instant start, long reports, boolean paced) {}

    private final Fleet fleet;
    private final Schedule schedule;
    private final boolean once;
    private final long periodMicros;
    private final Source source;
    private final long startMicros;
    private final long firstReport;
    private final long openedNanos = System.nanoTime();
    private final Bytes text = new Bytes(64);
    private final double[] xy = new double[2];

    /** A start time that was read off the clock must be saved before any record depends on it. */
    private boolean replayable;

    private long report;
    private int object;
    private long place;

    Simulation(Fleet fleet, Schedule schedule, TaskContext task, Map<String, byte[]> positions) {
        this.fleet = fleet;
        this.schedule = schedule;
        once = task.once();
        periodMicros = EventTimes.micros(fleet.period());
        byte[] saved = positions.get(POSITION);
        if (saved == null) {
            Instant start = Objects.requireNonNullElseGet(
                    schedule.start, () -> Instant.now().truncatedTo(ChronoUnit.SECONDS));
            startMicros = ChronoUnit.MICROS.between(Instant.EPOCH, start);
        } else {
            BytesReader in = StoredVersion.check(new BytesReader(saved), VERSION, "simulation");
            startMicros = in.readLong();
            report = in.readLong();
            object = in.readInt();
            place = in.readLong();
        }
        replayable = saved != null || schedule.start != null;
        firstReport = report;
        // A sample stands for the seed, the ground and the speed.
        fleet.locate(fleet.objects() - 1, 1, xy);
        long identity = LongStream.of(
                        fleet.objects(),
                        periodMicros,
                        startMicros,
                        Double.doubleToLongBits(xy[0]),
                        Double.doubleToLongBits(xy[1]))
                .reduce(Hash.of("simulator " + task.nodeName()), Hash::combine);
        source = new Source(identity, "simulated record");
    }

    @Override
    public Progress poll(Intake intake) {
        if (!replayable) {
            return Progress.SAVE_FIRST;
        }
        long due = due();
        while (report < due && !intake.isFull()) {
            if (object < fleet.objects()) {
                add(intake);
            }
            if (++object >= fleet.objects()) {
                object = 0;
                report++;
            }
        }
        if (report < due) {
            return Progress.MORE;
        }
        return once && report >= schedule.reports ? Progress.FINISHED : Progress.IDLE;
    }

    /** The first report whose time has not come. */
    private long due() {
        long periods = (System.nanoTime() - openedNanos) / fleet.period().toNanos();
        return schedule.paced ? Math.min(schedule.reports, firstReport + periods + 1) : schedule.reports;
    }

    private void add(Intake intake) {
        int row = intake.row();
        fleet.locate(object, report, xy);
        text.resize(0);
        text.append(ID_PREFIX);
        Numbers.append(object + 1L, text);
        ((TextColumn.Builder) intake.column(0)).set(row, text.array(), 0, text.size());
        ((DoubleColumn.Builder) intake.column(1)).set(row, xy[0]);
        ((DoubleColumn.Builder) intake.column(2)).set(row, xy[1]);
        ((LongColumn.Builder) intake.column(3)).set(row, startMicros + report * periodMicros);
        intake.accept(source, ++place, 0, text.array(), 0, text.size());
    }

    @Override
    public Map<String, byte[]> positions() {
        Bytes out = new Bytes(32);
        out.appendInt(VERSION);
        out.appendLong(startMicros);
        out.appendLong(report);
        out.appendInt(object);
        out.appendLong(place);
        return Map.of(POSITION, out.toArray());
    }

    @Override
    public void committed(Map<String, byte[]> positions) {
        replayable |= positions.containsKey(POSITION);
    }

    @Override
    public double progress() {
        return schedule.reports == Long.MAX_VALUE ? Double.NaN : Math.min(1, (double) report / schedule.reports);
    }

    @Override
    public Map<String, String> describePositions() {
        return Map.of(POSITION, place + " records made");
    }

    @Override
    public void close() {}
}
