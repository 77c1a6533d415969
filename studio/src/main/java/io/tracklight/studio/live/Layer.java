package io.tracklight.studio.live;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.tracklight.data.FieldType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/** One live layer. Safe for any thread: readers hold its lock only to copy a few thousand references. */
public final class Layer {
    /** Further properties are kept, but not listed. */
    public static final int MOST_FIELDS = 256;

    private static final int STRETCH = 4096;

    /** All that outlasts a restart. */
    record Stored(LayerSettings chosen, LayerSettings declared, Fields.Kept fields) {
        static final Stored NEW =
                new Stored(LayerSettings.NONE, LayerSettings.NONE, new Fields.Kept(Map.of(), Map.of()));
    }

    private final String name;
    private final Memory memory;
    private final Recorder recorder;
    private final LongSupplier clock;
    private final FeatureReader reader = new FeatureReader();
    private final Fields fields;
    private final Pace pace = new Pace();
    private final FenceShapes fences;

    /** Keeps the IDs that it makes up apart from those of earlier starts, in the history. */
    private final String idPrefix;

    private LayerSettings chosen;
    private LayerSettings declared;
    private LayerSettings inForce;
    private Projection toWgs84;

    /** Replaced when the features have to be read again. */
    private Board board;

    private boolean deleted;
    private long updates;
    private long lastUpdate;
    private long rejected;
    private long evicted;
    private @Nullable String problem;

    Layer(String name, Stored stored, Memory memory, Recorder recorder, LongSupplier clock) {
        this.name = name;
        chosen = stored.chosen();
        declared = stored.declared();
        fields = new Fields(stored.fields());
        this.memory = memory;
        this.recorder = recorder;
        this.clock = clock;
        inForce = chosen.over(declared).over(LayerSettings.USUAL);
        toWgs84 = Projection.between(requireNonNull(inForce.epsg()), Projection.WGS84);
        board = new Board(memory);
        fences = new FenceShapes(memory.fences());
        idPrefix = "~" + Long.toString(clock.getAsLong(), Character.MAX_RADIX) + "-";
    }

    public String name() {
        return name;
    }

    public synchronized int epsg() {
        return requireNonNull(inForce.epsg());
    }

    private String idProperty() {
        return requireNonNull(inForce.idProperty());
    }

    private int timeoutSeconds() {
        return requireNonNull(inForce.timeoutSeconds());
    }

    /** Reads a message, and keeps it if it is a Feature with properties. Any other is returned. */
    synchronized @Nullable Message take(byte[] text) throws IOException {
        Message message = reader.read(text, idProperty(), fields::see);
        if (!message.type().equals("Feature") || message.propertiesFrom() < 0) {
            return message;
        } else if (!deleted) {
            lastUpdate = clock.getAsLong();
            updates++;
            pace.count(lastUpdate);
            Feature feature = feature(message, lastUpdate);
            board.put(feature, lastUpdate);
            recorder.record(name, feature, feature.isUnplaced() ? 0 : epsg());
        }
        return null;
    }

    private Feature feature(Message message, long arrival) {
        String id = message.id() != null ? message.id() : idPrefix + updates;
        return message.feature(id, Objects.requireNonNullElse(message.time(), arrival), toWgs84);
    }

    synchronized void takeEvent(Message message, long key, String status, String fence) {
        long now = clock.getAsLong();
        Place place = toWgs84.onEarth(message.given());
        FenceEvent event = new FenceEvent(
                key,
                Objects.requireNonNullElse(message.time(), now),
                Objects.requireNonNullElse(message.id(), ""),
                status,
                fence,
                place == null ? null : place.centreX(),
                place == null ? null : place.centreY());
        if (!deleted) {
            board.events.add(new Board.Notice(event, now));
            recorder.record(name, event);
        }
    }

    /** Counts a message that was of no use. */
    public synchronized void reject(String why) {
        rejected++;
        problem = why;
    }

    synchronized void declare(LayerSettings settings, Map<String, FieldType> declaredFields) {
        fields.declare(declaredFields);
        fences.clear();
        declared = settings;
        applySettings();
    }

    /** Changes the settings that the JSON object names; null gives one back to the sender. */
    synchronized void choose(JsonNode changes) {
        chosen = chosen.with(changes).apartFrom(declared.over(LayerSettings.USUAL));
        applySettings();
    }

    private void applySettings() {
        LayerSettings before = inForce;
        inForce = chosen.over(declared).over(LayerSettings.USUAL);
        if (!Objects.equals(before.epsg(), epsg()) || !idProperty().equals(before.idProperty())) {
            toWgs84 = Projection.between(epsg(), Projection.WGS84);
            Board old = board;
            board = new Board(memory);
            old.clear(this::readAgain);
        }
    }

    private void readAgain(State state) {
        try {
            Message message = reader.read(state.feature().text(), idProperty(), fields::see);
            String id = message.id() != null ? message.id() : idPrefix + "r" + (board.updates.last() + 1);
            board.put(message.feature(id, state.feature().time(), toWgs84), state.received());
        } catch (IOException e) {
            reject(Intake.why(e));
        }
    }

    synchronized Stored stored() {
        return new Stored(chosen, declared, fields.kept());
    }

    /** The CRS of what its sender gives in that one: a user who has corrected the layer's has corrected the sender. */
    synchronized int corrected(int epsg) {
        return Objects.equals(declared.epsg(), epsg) ? epsg() : epsg;
    }

    FenceShapes fences() {
        return fences;
    }

    /** Drops what has timed out. */
    synchronized void tidy() {
        long now = clock.getAsLong();
        board.removeWhile(state -> now - state.received() >= 1000L * timeoutSeconds(), now);
        board.forgetOldChanges(now);
    }

    synchronized long weight() {
        return board.roster.weight();
    }

    /** Frees that many bytes, or all, at the cost of the longest silent features. */
    synchronized void evict(long bytes) {
        long aim = weight() - bytes;
        evicted += board.removeWhile(state -> weight() > aim, clock.getAsLong());
    }

    synchronized void delete() {
        deleted = true;
        board.clear(state -> {});
        fences.close();
    }

    public synchronized boolean isDeleted() {
        return deleted;
    }

    /** Whether a sender has described it. */
    public synchronized boolean isDeclared() {
        return !declared.equals(LayerSettings.NONE);
    }

    /** Lets a follower read, under the lock. */
    synchronized <T> T read(Function<Board, T> reading) {
        return reading.apply(board);
    }

    public synchronized Optional<Feature> find(String id) {
        return Optional.ofNullable(board.roster.get(id)).map(State::feature);
    }

    /** No feature is born after this number, so far. */
    public synchronized long lastBirth() {
        return board.updates.last();
    }

    /**
     * Shows the states born in a range to a visitor, in order, until it returns false. Updates go on meanwhile, and
     * move no feature in that order.
     *
     * @param area leaves out those with a geometry that does not touch it; null for none
     */
    public void scan(long after, long until, @Nullable Area area, Predicate<State> visitor) {
        Envelope box = area == null ? null : area.bounds();
        List<State> found = new ArrayList<>();
        for (long done = after; done < until; found.clear()) {
            synchronized (this) {
                done = board.roster.visit(done, until, box, STRETCH, found::add);
            }
            for (State state : found) {
                Feature feature = state.feature();
                if ((area == null || feature.given() == null || area.touches(feature.place()))
                        && !visitor.test(state)) {
                    return;
                }
            }
        }
    }

    public synchronized Map<String, FieldType> fields() {
        return fields.all();
    }

    public synchronized Summary summary() {
        Roster roster = board.roster;
        return new Summary(
                name,
                idProperty(),
                epsg(),
                timeoutSeconds(),
                toWgs84.isFromDegrees() && 2 * roster.unplaced() > roster.size(),
                roster.size(),
                pace.perSecond(clock.getAsLong()),
                updates == 0 ? null : lastUpdate,
                roster.extent(),
                fields.all().entrySet().stream()
                        .map(field -> new Summary.Field(field.getKey(), field.getValue()))
                        .toList(),
                updates,
                rejected,
                problem,
                evicted,
                recorder.skipped(name));
    }
}
