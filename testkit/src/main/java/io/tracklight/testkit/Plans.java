package io.tracklight.testkit;

import io.tracklight.node.Internal;
import io.tracklight.plan.DiskLimits;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import io.tracklight.plan.Secrets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Plans put together by hand. */
@Internal
public final class Plans {
    private Plans() {}

    /** A {@code --once} run of those nodes that keeps no state. */
    public static Plan of(PlannedNode... nodes) {
        return new Plan(
                "test",
                List.of(nodes),
                Duration.ofSeconds(5),
                null,
                Path.of("test.rejected.jsonl"),
                true,
                Duration.ofMinutes(1),
                1,
                Map.of(),
                null,
                DiskLimits.NONE,
                Secrets.NONE);
    }
}
