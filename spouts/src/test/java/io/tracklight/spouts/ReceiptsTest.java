package io.tracklight.spouts;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ReceiptsTest {
    private final AtomicLong nanos = new AtomicLong();
    private final Window window = new Window(32, 1 << 20);
    private final Receipts receipts = new Receipts(Duration.ofSeconds(30), nanos::get);

    private Window.Flight send(int records, long afterMarker) {
        Window.Flight flight = window.launch(0, afterMarker);
        receipts.sent(flight, records, afterMarker);
        return flight;
    }

    private Window.Flight fillAndWait(int seconds) {
        Window.Flight flight = send(receipts.room(), 0);
        assertThat(receipts.room()).isZero();
        nanos.addAndGet(TimeUnit.SECONDS.toNanos(seconds));
        return flight;
    }

    @Test
    void aMarkerWaitsOnlyForWhatLeftBeforeIt() {
        Window.Flight before = send(1, 0);
        Window.Flight after = send(1, 1);
        assertThat(receipts.isOwedBefore(1)).isTrue();

        receipts.acked(before);
        receipts.failed(after);

        assertThat(receipts.isOwedBefore(1)).isFalse();
        assertThat(receipts.hasFailureBefore(1)).isFalse();
        assertThat(receipts.hasFailureBefore(2)).isTrue();
    }

    @Test
    void aFailureOfAnEarlierAttemptIsIgnored() {
        Window.Flight earlier = send(1, 0);
        receipts.rewound();

        receipts.failed(earlier);

        assertThat(receipts.hasFailure()).isFalse();
    }

    @Test
    void quickAcksDoubleTheRoomAndSlowOnesLeaveIt() {
        receipts.acked(fillAndWait(1));
        receipts.committed();
        assertThat(receipts.room()).isEqualTo(2048);

        receipts.acked(fillAndWait(10));
        receipts.committed();
        assertThat(receipts.room()).isEqualTo(2048);
    }

    @Test
    void roomThatWasNotUsedDoesNotGrow() {
        receipts.acked(send(3, 0));
        receipts.committed();

        assertThat(receipts.room()).isEqualTo(1024);
    }

    @Test
    void onlyATimeOutCutsTheRoom() {
        receipts.failed(fillAndWait(1));
        receipts.rewound();
        assertThat(receipts.room()).isEqualTo(1024);

        receipts.failed(fillAndWait(31));
        receipts.rewound();
        assertThat(receipts.room()).isEqualTo(256);
    }
}
