package io.tracklight.spouts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WindowTest {
    private final Window window = new Window(4, 1000);

    private Window.Flight launch(long weight, long afterMarker, int tuples) {
        Window.Flight flight = window.launch(weight, afterMarker);
        IntStream.range(0, tuples).forEach(tuple -> flight.addTuple());
        return flight;
    }

    @Test
    void aBatchTakesRoomUntilAllItsTuplesAreAcked() {
        Window.Flight heavy = launch(1000, 0, 2);

        window.acked(heavy);
        assertThat(window.isFull()).isTrue();

        window.acked(heavy);
        assertThat(window.isFull()).isFalse();
    }

    @Test
    void aCheckpointFreesWhatLeftBeforeItsMarkerOnly() {
        List<Window.Flight> before = List.of(launch(1, 0, 1), launch(1, 0, 1));
        List<Window.Flight> after = List.of(launch(1, 5, 1), launch(1, 5, 1));
        assertThat(window.isFull()).isTrue();

        window.releaseBefore(5);

        assertThat(before).noneMatch(window::holds);
        assertThat(after).allMatch(window::holds);
        assertThat(window.isFull()).isFalse();
    }
}
