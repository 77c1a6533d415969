package io.tracklight.testkit.contract;

import io.tracklight.node.Intake;
import io.tracklight.node.Reading;
import io.tracklight.testkit.RecordingOutput;
import java.util.ArrayList;
import java.util.List;

/** What a receiver has read, and how much of it would outlast a crash. */
final class Harvest {
    private final Reading reading;
    private final RecordingOutput rejects = new RecordingOutput();
    private final List<String> lines = new ArrayList<>();
    private int safe;

    Harvest(Reading reading) {
        this.reading = reading;
    }

    Intake newIntake() {
        return new Intake(reading.decodedTypes(), rejects);
    }

    synchronized void take(Intake intake) {
        lines.addAll(Lines.of(reading.schema(), reading.complete(intake.take(), rejects)));
    }

    synchronized void makeSafe() {
        safe = lines.size();
    }

    synchronized void forgetUnsafe() {
        lines.subList(safe, lines.size()).clear();
    }

    synchronized List<String> lines() {
        return List.copyOf(lines);
    }

    List<RecordingOutput.Rejected> rejected() {
        return rejects.rejected();
    }
}
