package io.tracklight.benchmarks.loop;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.tracklight.benchmarks.job.CsvCursor;
import io.tracklight.benchmarks.job.Fence;
import io.tracklight.benchmarks.job.FenceFile;
import io.tracklight.benchmarks.job.Job;
import io.tracklight.benchmarks.job.LineBuffer;
import io.tracklight.benchmarks.job.Status;
import io.tracklight.benchmarks.job.TimeText;
import io.tracklight.benchmarks.job.Transitions;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * CSV to geofence to GeoJSON with no object for an event. It knows one schema, trusts its input, takes IDs of 8 to 16
 * bytes, and copies the text of the cells that it does not change.
 */
public final class Loop implements Transitions.Listener {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final byte[] HEAD = utf8("{\"type\":\"Feature\",\"geometry\":{\"type\":\"Point\",\"coordinates\":[");
    private static final byte[] ID = utf8("]},\"properties\":{\"id\":\"");
    private static final byte[] TIME = utf8("\",\"time\":\"");
    private static final byte[] X = utf8("\",\"x\":");
    private static final byte[] Y = utf8(",\"y\":");
    private static final byte[] SPEED = utf8(",\"speed\":");
    private static final byte[] HEADING = utf8(",\"heading\":");
    private static final byte[] WITHIN = utf8(",\"geoWithin\":true");
    private static final byte[] NOT_WITHIN = utf8(",\"geoWithin\":false");
    private static final byte[] NO_FENCE = utf8(",\"geoFenceId\":null,\"geoFenceName\":null}}");
    private static final byte[][] STATUSES = Arrays.stream(Status.values())
            .map(status -> utf8(",\"geoStatus\":\"" + status + "\""))
            .toArray(byte[][]::new);
    private static final int PRINTED_BITS = 14;

    private final CsvCursor csv;
    private final LineBuffer out;
    private final FenceGrid grid;
    private final byte[][] fenceTexts;
    private final PairTable objects = new PairTable();

    // A direct-mapped cache of printed values: speeds come in few distinct steps.
    private final double[] printedValues = new double[1 << PRINTED_BITS];
    private final byte[][] printedTexts = new byte[1 << PRINTED_BITS][];

    /** Where the line's six cells start, and where the next line does. */
    private final int[] starts = new int[7];

    private double kmh;
    private boolean within;

    private Loop(List<Fence> fences, InputStream in, LineBuffer out) {
        this.csv = new CsvCursor(in);
        this.out = out;
        grid = new FenceGrid(fences);
        fenceTexts = fences.stream()
                .map(fence -> utf8(
                        ",\"geoFenceId\":" + quoted(fence.id()) + ",\"geoFenceName\":" + quoted(fence.name()) + "}}"))
                .toArray(byte[][]::new);
    }

    public static void main(String[] arguments) throws IOException {
        Job job = Job.fromArguments(arguments);
        try (InputStream in = new FileInputStream(job.input());
                LineBuffer out = new LineBuffer(job.output())) {
            Loop loop = new Loop(FenceFile.read(Objects.requireNonNull(job.fences())), in, out);
            while (loop.csv.hasLine()) {
                loop.processLine();
            }
        }
    }

    private void processLine() {
        starts[0] = csv.offset();
        int idLength = csv.skipText();
        starts[1] = csv.offset();
        csv.skipFixed(TimeText.LENGTH);
        starts[2] = csv.offset();
        double x = csv.number();
        starts[3] = csv.offset();
        double y = csv.number();
        starts[4] = csv.offset();
        double speed = csv.number();
        starts[5] = csv.offset();
        csv.number();
        starts[6] = csv.offset();
        if (speed > 5) {
            kmh = speed * 3.6;
            int now = grid.find(x, y);
            within = now != FenceSets.EMPTY;
            long idHead = (long) LONGS.get(csv.bytes(), starts[0]);
            long idTail = (long) LONGS.get(csv.bytes(), starts[0] + idLength - Long.BYTES);
            int slot = objects.slot(idHead, idTail + idLength);
            Transitions.report(grid.members(objects.get(slot)), grid.members(now), false, this);
            objects.set(slot, now);
        }
    }

    @Override
    public void accept(Status status, int fence) {
        out.write(HEAD);
        out.write(csv.bytes(), starts[2], starts[4] - starts[2] - 1);
        copy(ID, 0);
        copy(TIME, 1);
        copy(X, 2);
        copy(Y, 3);
        copy(SPEED, 4);
        copy(HEADING, 5);
        out.write(kmhText());
        out.write(within ? WITHIN : NOT_WITHIN);
        out.write(STATUSES[status.ordinal()]);
        out.write(fence == Transitions.NO_FENCE ? NO_FENCE : fenceTexts[fence]);
        out.endLine();
    }

    private void copy(byte[] label, int cell) {
        out.write(label);
        out.write(csv.bytes(), starts[cell], starts[cell + 1] - starts[cell] - 1);
    }

    private byte[] kmhText() {
        int slot = (int) ((Double.doubleToRawLongBits(kmh) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - PRINTED_BITS));
        if (printedValues[slot] != kmh) {
            printedValues[slot] = kmh;
            printedTexts[slot] = utf8(",\"kmh\":" + NumberOutput.toString(kmh, true));
        }
        return printedTexts[slot];
    }

    private static String quoted(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
