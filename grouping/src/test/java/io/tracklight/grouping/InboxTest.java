package io.tracklight.grouping;

import static io.tracklight.grouping.Message.Kind.END;
import static io.tracklight.grouping.Message.Kind.HEARTBEAT;
import static io.tracklight.grouping.Message.Kind.MARKER;
import static io.tracklight.grouping.Message.Kind.RECORDS;
import static io.tracklight.grouping.Message.Kind.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.data.Batch;
import io.tracklight.data.Schema;
import io.tracklight.testkit.Batches;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class InboxTest implements Inbox.Handler<String> {
    private static final Batch BATCH = Batches.of(Schema.of());

    private Inbox<String> inbox = new Inbox<>(List.of(1, 2), List.of(List.of(1), List.of(2)), this);
    private final List<String> heard = new ArrayList<>();
    private final List<String> unacked = new ArrayList<>();

    private void send(int channel, long attempt, long sequence, Message.Kind kind) {
        String tuple = channel + "#" + sequence;
        unacked.add(tuple);
        inbox.receive(channel, tuple, new Message(kind, attempt, sequence, 7, kind == RECORDS ? BATCH : null));
    }

    @Test
    void recordsAfterAMarkerWaitForTheOtherChannels() {
        send(1, 1, 0, START);
        send(1, 1, 1, MARKER);
        send(1, 1, 2, RECORDS);
        send(2, 1, 0, START);
        send(2, 1, 1, RECORDS);
        assertThat(unacked).containsExactly("1#2");

        send(2, 1, 2, MARKER);

        assertThat(heard).containsExactly("start 1 from 7", "2#1", "checkpoint 7", "1#2");
        assertThat(unacked).isEmpty();
    }

    @Test
    void aHoleStopsEveryChannelUntilTheNextAttempt() {
        send(1, 1, 0, START);
        send(2, 1, 0, START);
        send(1, 1, 2, HEARTBEAT);
        send(2, 1, 1, RECORDS);
        send(2, 2, 0, START);
        send(1, 1, 3, RECORDS);
        send(2, 2, 1, RECORDS);

        assertThat(heard).containsExactly("start 1 from 7", "hole in 1 from 1", "start 2 from 7", "2#1");
        assertThat(unacked).isEmpty();
    }

    @Test
    void aTaskThatStartsMidwayProcessesNothing() {
        send(1, 5, 40, RECORDS);
        send(2, 5, 0, START);
        send(2, 5, 1, RECORDS);

        assertThat(heard).containsExactly("hole in 5 from 1");
    }

    @Test
    void aNewAttemptDropsWhatWasHeldBack() {
        send(1, 1, 0, START);
        send(1, 1, 1, MARKER);
        send(1, 1, 2, RECORDS);
        send(1, 2, 0, START);
        send(1, 2, 1, RECORDS);

        assertThat(heard).containsExactly("start 1 from 7", "start 2 from 7", "1#1");
        assertThat(unacked).isEmpty();
    }

    @Test
    void aQuietChannelHoldsBackTheOthersOfItsClock() {
        inbox = new Inbox<>(List.of(1, 2), List.of(List.of(1, 2)), this);
        send(1, 1, 0, START);
        send(2, 1, 0, START);
        inbox.receive(1, "", new Message(Message.Kind.QUIET, 1, 1, 20, null));
        inbox.receive(2, "", new Message(Message.Kind.QUIET, 1, 1, 20, null));
        inbox.receive(1, "", new Message(Message.Kind.QUIET, 1, 2, 30, null));
        inbox.receive(1, "", new Message(Message.Kind.WATERMARK, 1, 3, 90, null));
        inbox.receive(2, "", new Message(Message.Kind.QUIET, 1, 2, 30, null));

        assertThat(heard).containsExactly("start 1 from 7", "quiet at 20", "time 20", "time 30");
    }

    @Test
    void timeIsTheLeastOfTheChannelsThatAreNotQuiet() {
        send(1, 1, 0, START);
        send(2, 1, 0, START);
        inbox.receive(1, "", new Message(Message.Kind.WATERMARK, 1, 1, 50, null));
        inbox.receive(2, "", new Message(Message.Kind.WATERMARK, 1, 1, 20, null));
        inbox.receive(2, "", new Message(Message.Kind.QUIET, 1, 2, 21, null));
        inbox.receive(1, "", new Message(Message.Kind.QUIET, 1, 2, 60, null));
        inbox.receive(2, "", new Message(Message.Kind.WATERMARK, 1, 3, 30, null));

        assertThat(heard).containsExactly("start 1 from 7", "time 20", "time 50", "quiet at 60", "time 60");
    }

    @Test
    void inputEndsOnceEveryChannelHas() {
        send(1, 1, 0, START);
        send(1, 1, 1, END);
        send(2, 1, 0, START);
        send(2, 1, 1, RECORDS);
        send(2, 1, 2, END);

        assertThat(heard).containsExactly("start 1 from 7", "2#1", "end");
    }

    @Override
    public void start(long attempt, long checkpoint) {
        heard.add("start " + attempt + " from " + checkpoint);
    }

    @Override
    public void records(String tuple, Batch batch) {
        heard.add(tuple);
    }

    @Override
    public void checkpoint(long id) {
        heard.add("checkpoint " + id);
    }

    @Override
    public void time(String tuple, long watermark, boolean quiet) {
        heard.add((quiet ? "quiet at " : "time ") + watermark);
    }

    @Override
    public void end() {
        heard.add("end");
    }

    @Override
    public void hole(long attempt, int channel) {
        heard.add("hole in " + attempt + " from " + channel);
    }

    @Override
    public void done(String tuple) {
        assertThat(tuple.isEmpty() || unacked.remove(tuple)).isTrue();
    }
}
