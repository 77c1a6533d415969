package io.tracklight.operators.fence;

import java.math.BigDecimal;
import java.util.concurrent.TimeUnit;

/** Why a record has its status. */
enum Reason {
    ENTERED(Status.ENTER),
    FIRST_SEEN(Status.ENTER),
    ENTERED_CHANGED_FENCE(Status.ENTER),
    FIRST_SEEN_PARKED(Status.INSIDE),
    STILL_INSIDE(Status.INSIDE),
    IN_EXIT_BUFFER(Status.INSIDE),
    TOO_VAGUE_TO_LEAVE(Status.INSIDE),
    EXIT_UNCONFIRMED(Status.INSIDE),
    LEFT(Status.EXIT),
    LEFT_CHANGED_FENCE(Status.EXIT),
    FENCE_REMOVED(Status.EXIT),
    NO_LONGER_PAIRED(Status.EXIT),
    IN_NO_FENCE(Status.OUTSIDE),
    TOO_VAGUE_TO_ENTER(Status.OUTSIDE),
    ENTRY_UNCONFIRMED(Status.OUTSIDE),
    DWELLED(Status.DWELL),
    CROSSED(Status.CROSS);

    private final Status status;

    Reason(Status status) {
        this.status = status;
    }

    Status status() {
        return status;
    }

    /** For an operator to read. */
    String words(TrackOptions options) {
        String buffer =
                BigDecimal.valueOf(options.exitBuffer()).stripTrailingZeros().toPlainString() + " m";
        String confirmation = span(options.confirmAfter());
        String lasted = options.confirmAfter() == 0 ? "" : " for " + confirmation;
        return switch (this) {
            case ENTERED -> "moved into the fence" + (lasted.isEmpty() ? "" : ", and stayed" + lasted);
            case FIRST_SEEN, FIRST_SEEN_PARKED -> "first seen inside the fence";
            case ENTERED_CHANGED_FENCE -> "inside a fence that was added or changed";
            case STILL_INSIDE -> "still inside the fence";
            case IN_EXIT_BUFFER -> "outside the fence, but by less than " + buffer;
            case TOO_VAGUE_TO_LEAVE -> "the position is too vague to show an exit";
            case EXIT_UNCONFIRMED -> "outside the fence, but not yet for " + confirmation;
            case LEFT ->
                (options.exitBuffer() == 0 ? "moved out of the fence" : "moved " + buffer + " or more out of the fence")
                        + (lasted.isEmpty() ? "" : ", and stayed out" + lasted);
            case LEFT_CHANGED_FENCE -> "outside a fence that was changed";
            case FENCE_REMOVED -> "the fence was removed";
            case NO_LONGER_PAIRED -> "the fence no longer applies to this object";
            case IN_NO_FENCE -> "in no fence";
            case TOO_VAGUE_TO_ENTER -> "the position is too vague to show an entry";
            case ENTRY_UNCONFIRMED -> "inside a fence, but not yet for " + confirmation;
            case DWELLED -> "has been in the fence for " + span(options.dwellAfter()) + " or more";
            case CROSSED -> "the path from the last position passes through the fence";
        };
    }

    private static String span(long micros) {
        BigDecimal seconds = BigDecimal.valueOf(micros, 6).stripTrailingZeros();
        long minutes = TimeUnit.MICROSECONDS.toMinutes(micros);
        if (minutes < 2 || TimeUnit.MINUTES.toMicros(minutes) != micros) {
            return seconds.toPlainString() + " s";
        }
        return minutes % 60 == 0 ? minutes / 60 + " h" : minutes + " min";
    }
}
