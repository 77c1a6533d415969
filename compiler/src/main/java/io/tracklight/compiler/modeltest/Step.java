package io.tracklight.compiler.modeltest;

import io.tracklight.dryrun.DryRun;
import io.tracklight.model.Span;
import io.tracklight.model.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One item of a test's input. */
sealed interface Step {
    Span span();

    /** Input for a receiver. */
    sealed interface Input extends Step {
        /** Null where the model has one receiver. */
        @Nullable
        Text to();

        void feed(DryRun run, String receiver) throws IOException;
    }

    record Lines(@Nullable Text to, String text, Span span) implements Input {
        @Override
        public void feed(DryRun run, String receiver) throws IOException {
            run.lines(receiver, text);
        }
    }

    record FromFile(@Nullable Text to, Path file, boolean asMessage, Span span) implements Input {
        @Override
        public void feed(DryRun run, String receiver) throws IOException {
            try (InputStream content = Files.newInputStream(file)) {
                if (asMessage) {
                    run.message(receiver, content.readAllBytes());
                } else {
                    run.file(receiver, String.valueOf(file.getFileName()), content);
                }
            }
        }
    }

    record Wait(Duration time, Span span) implements Step {}
}
