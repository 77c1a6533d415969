package io.tracklight.connector.console;

import io.tracklight.data.Schema;
import io.tracklight.format.Formats;
import io.tracklight.model.Settings;
import io.tracklight.node.Encoder;
import io.tracklight.node.PlanContext;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.SenderType;
import io.tracklight.node.Spec;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Declares the sender that prints. */
public final class ConsoleSender implements SenderType {
    private static final Spec SPEC = new Spec(
            "ConsoleSender",
            "sender",
            "Prints one record per line on standard output.",
            """
            Lines stay whole when several nodes print. On a terminal, control characters are shown as `\\u001b` and the \
            like; a pipe or file gets them unchanged. A closed pipe, as after `| head`, ends the run: quietly, \
            unless that leaves a file or another lasting destination incomplete. The console confirms \
            nothing, so it can lose what was in flight. On a cluster the lines go to the worker's log.""",
            List.of(Formats.FORMATTER));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public SenderPlan plan(Settings settings, Schema input, PlanContext context) {
        return planFor(Formats.writing(settings, input, context));
    }

    /** For any sender whose destination turns out to be standard output. */
    public static SenderPlan planFor(Supplier<Encoder> encoders) {
        AtomicBoolean started = new AtomicBoolean();
        return new SenderPlan(1, false, task -> new Printer(System.out, Terminal.isOutput(), encoders.get(), started));
    }
}
