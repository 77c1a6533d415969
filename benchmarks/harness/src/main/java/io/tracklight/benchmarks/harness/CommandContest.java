package io.tracklight.benchmarks.harness;

import io.tracklight.benchmarks.workload.Workload;
import io.tracklight.testkit.storm.StormDaemons;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The command with the workload's name on the README's example, beside a JVM that prints a line. */
final class CommandContest extends Contest {
    CommandContest(Workload workload, Launcher launcher) {
        super(workload, launcher);
    }

    /** The bare JVM's program. */
    static final class OneLine {
        private OneLine() {}

        public static void main(String[] arguments) {
            System.out.println("started");
        }
    }

    @Override
    public Map<Measure, Double> measure(Contender contender, double scale) throws IOException, InterruptedException {
        Path example = launcher.checkout().resolve("examples/harbour");
        Path subject = workload.name().equals("test") ? example : example.resolve("harbour.streaming");
        boolean bare = contender == Contender.JVM_AND_A_SECOND;
        ProcessBuilder command = bare
                ? new ProcessBuilder(StormDaemons.JAVA, "-cp", launcher.classes("harness"), OneLine.class.getName())
                : launcher.tracklight(workload.name(), subject.toString());
        double seconds =
                new Program(workload.name(), command, launcher.scratch().emptied("run")).awaitExit();
        return Map.of(Measure.START_UP, bare ? seconds + 1 : seconds);
    }

    @Override
    public String checkAgreement(List<Contender> contenders, boolean quick) throws IOException, InterruptedException {
        for (Contender contender : contenders) {
            measure(contender, 1);
        }
        return "ends with status 0";
    }

    @Override
    void deliver(Contender contender, Trial trial) {
        throw new UnsupportedOperationException("a command writes no records");
    }
}
