package io.tracklight.operators.fence;

import io.tracklight.time.EventTimes;

/** What one position does to an object's standing with one fence. */
final class StayRules {
    private final TrackOptions options;
    private final Locator locator;
    private final LiveFences fences;
    private final Tags tags;

    StayRules(TrackOptions options, Locator locator, LiveFences fences, Tags tags) {
        this.options = options;
        this.locator = locator;
        this.fences = fences;
        this.tags = tags;
    }

    /**
     * Moves the stay on, and tags the record.
     *
     * @param hit whether the fence holds the position, and applies to the record
     */
    void apply(Stay stay, Fix fix, boolean hit, FenceCatalog catalog) {
        if (stay.is(Stay.INSIDE) && stay.since == EventTimes.NEVER) {
            stay.since = fix.time;
        }
        if (hit && (stay.flags & ~Stay.DWELLED) == Stay.INSIDE && !isDwellDue(stay, fix)) {
            // However vague the position is, there is nothing for it to change.
            remain(stay, fix, Reason.STILL_INSIDE);
        } else {
            weigh(stay, fix, hit, catalog);
        }
    }

    private void weigh(Stay stay, Fix fix, boolean hit, FenceCatalog catalog) {
        int shape = catalog.shapeOf(stay.fence);
        if (!hit && (shape < 0 || !locator.pairs(fix.row, shape))) {
            end(stay, fix, shape < 0 ? Reason.FENCE_REMOVED : Reason.NO_LONGER_PAIRED, fix.time);
        } else if (!stay.is(Stay.INSIDE)) {
            approach(stay, fix, fix.side(locator, shape, hit, 0), catalog);
        } else {
            depart(stay, fix, hit, fix.side(locator, shape, hit, options.exitBuffer()), catalog);
        }
    }

    private void approach(Stay stay, Fix fix, Fix.Side side, FenceCatalog catalog) {
        if (side == Fix.Side.OUT) {
            stay.flags = 0;
        } else if (side == Fix.Side.UNSURE) {
            tags.explainOutside(Reason.TOO_VAGUE_TO_ENTER);
        } else if (hasLasted(stay, fix, catalog)) {
            Reason reason = stay.is(Stay.AFTER_FENCE_CHANGE) ? Reason.ENTERED_CHANGED_FENCE : Reason.ENTERED;
            if (stay.is(Stay.AT_FIRST_SIGHTING)) {
                reason = options.entersAtFirstSighting() ? Reason.FIRST_SEEN : Reason.FIRST_SEEN_PARKED;
            }
            stay.flags = Stay.INSIDE;
            stay.since = stay.changingSince;
            remain(stay, fix, reason);
            dwell(stay, fix);
        } else {
            tags.explainOutside(Reason.ENTRY_UNCONFIRMED);
        }
    }

    private void depart(Stay stay, Fix fix, boolean hit, Fix.Side side, FenceCatalog catalog) {
        if (side == Fix.Side.IN) {
            stay.flags &= Stay.INSIDE | Stay.DWELLED;
            remain(stay, fix, hit ? Reason.STILL_INSIDE : Reason.IN_EXIT_BUFFER);
            dwell(stay, fix);
        } else if (side == Fix.Side.UNSURE) {
            remain(stay, fix, hit ? Reason.STILL_INSIDE : Reason.TOO_VAGUE_TO_LEAVE);
        } else if (hasLasted(stay, fix, catalog)) {
            end(
                    stay,
                    fix,
                    stay.is(Stay.AFTER_FENCE_CHANGE) ? Reason.LEFT_CHANGED_FENCE : Reason.LEFT,
                    stay.changingSince);
        } else {
            remain(stay, fix, Reason.EXIT_UNCONFIRMED);
        }
    }

    /** Notes that the position shows a change, and tells whether that counts now. */
    private boolean hasLasted(Stay stay, Fix fix, FenceCatalog catalog) {
        if (!stay.is(Stay.CHANGING)) {
            stay.flags |= Stay.CHANGING;
            stay.flags |= fix.isFirst ? Stay.AT_FIRST_SIGHTING : 0;
            if (fix.lastEdition != fences.edition()
                    && fences.hasChangedSince(catalog.label(stay.fence).id(), fix.lastEdition)) {
                stay.flags |= Stay.AFTER_FENCE_CHANGE;
            }
            stay.changingSince = fix.time;
        } else if (stay.changingSince == EventTimes.NEVER) {
            stay.changingSince = fix.time;
        }
        return options.confirmAfter() == 0 || Stay.between(stay.changingSince, fix.time) >= options.confirmAfter();
    }

    private boolean isDwellDue(Stay stay, Fix fix) {
        return options.dwellAfter() > 0
                && !stay.is(Stay.DWELLED)
                && Stay.between(stay.since, fix.time) >= options.dwellAfter();
    }

    private void dwell(Stay stay, Fix fix) {
        if (isDwellDue(stay, fix)) {
            stay.flags |= Stay.DWELLED;
            remain(stay, fix, Reason.DWELLED);
        }
    }

    private void remain(Stay stay, Fix fix, Reason reason) {
        tags.addStay(fix.row, stay.fence, reason, Stay.between(stay.since, fix.time));
    }

    private void end(Stay stay, Fix fix, Reason reason, long until) {
        if (stay.is(Stay.INSIDE)) {
            tags.addExit(fix.row, stay.fence, reason, Stay.between(stay.since, until));
        }
        stay.flags = 0;
    }
}
