package io.tracklight.benchmarks.job;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** One CSV row a record. No text in the workloads needs quotes, so none is searched for them. */
final class CsvEventWriter implements EventWriter {
    private final LineBuffer out;
    private final TimeText times = new TimeText();

    CsvEventWriter(LineBuffer out) {
        this.out = out;
    }

    @Override
    public void write(Position position, @Nullable FenceEvent event) {
        out.write(position.id.getBytes(StandardCharsets.UTF_8));
        out.write(',');
        out.write(times.format(position.epochSecond));
        cell(NumberOutput.toString(position.x, true));
        cell(NumberOutput.toString(position.y, true));
        cell(NumberOutput.toString(position.speed, true));
        cell(Integer.toString(position.heading));
        cell(NumberOutput.toString(position.kmh, true));
        if (event != null) {
            cell(Boolean.toString(event.within));
            cell(event.status);
            cell(event.fenceId);
            cell(event.fenceName);
        }
        out.endLine();
    }

    @Override
    public void write(WindowSummary summary) {
        out.write(summary.id.getBytes(StandardCharsets.UTF_8));
        out.write(',');
        out.write(times.format(summary.startSecond));
        cell(Long.toString(summary.count));
        cell(NumberOutput.toString(summary.leastKmh, true));
        cell(NumberOutput.toString(summary.mostKmh, true));
        cell(NumberOutput.toString((double) summary.headings / (double) summary.count, true));
        out.endLine();
    }

    private void cell(@Nullable String text) {
        out.write(',');
        if (text != null) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
    }
}
