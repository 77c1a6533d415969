package io.tracklight.compiler.guess;

import io.tracklight.data.FeatureType;
import io.tracklight.data.FieldType;
import io.tracklight.format.TypeGuess;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Works out a receiver's {@code metadata}, and says each guess. */
final class MetadataGuess {
    private final Sample sample;
    private final Consumer<String> guesses;
    private final Map<String, Object> metadata = new LinkedHashMap<>();
    private final Map<String, FieldType> types = new HashMap<>();

    private MetadataGuess(Sample sample, Consumer<String> guesses) {
        this.sample = sample;
        this.guesses = guesses;
    }

    static Map<String, Object> of(Sample sample, Consumer<String> guesses) {
        MetadataGuess guess = new MetadataGuess(sample, guesses);
        guess.position();
        Optional<TimeGuess> time = TimeGuess.of(sample, guesses);
        time.ifPresent(found -> guess.types.put(found.column().name(), FieldType.DATETIME));
        Optional<Sample.Column> id = Guesses.id(sample, column -> guess.types.containsKey(column.name()));
        id.ifPresentOrElse(guess::id, () -> guesses.accept("ID: none found; a geofence needs one in `idFieldName`"));
        time.ifPresent(found -> guess.time(found, id));
        guess.fields();
        return guess.metadata;
    }

    private void position() {
        if (sample.geometryType() != null) {
            metadata.put("featureType", sample.geometryType());
            guesses.accept("position: the geometry of each feature, in EPSG:4326");
            return;
        }
        Sample.Column x = Guesses.x(sample).orElse(null);
        Sample.Column y = Guesses.y(sample).orElse(null);
        String how = "";
        if (x == null || y == null) {
            List<Sample.Column> decimals = sample.columns().stream()
                    .filter(column -> TypeGuess.of(column.values(), sample.decimalComma()) == FieldType.DOUBLE
                            && column.source().matches("\\d+")
                            && Guesses.isWithin(180, column, sample))
                    .limit(2)
                    .toList();
            if (decimals.size() < 2) {
                metadata.put("featureType", FeatureType.TABULAR);
                guesses.accept(
                        "position: none found; for a geofence, name it in `xFieldName` and `yFieldName`, and make the `featureType` POINT");
                return;
            }
            boolean swapped = !Guesses.isWithin(90, decimals.get(1), sample);
            x = decimals.get(swapped ? 1 : 0);
            y = decimals.get(swapped ? 0 : 1);
            how = "; no name says so, so check that they are not the other way round";
        }
        boolean degrees = Guesses.isWithin(360, x, sample) && Guesses.isWithin(90, y, sample);
        metadata.put("featureType", FeatureType.POINT);
        metadata.put("epsg", degrees ? 4326 : "${EPSG}");
        metadata.put("xFieldName", x.name());
        metadata.put("yFieldName", y.name());
        types.put(x.name(), FieldType.DOUBLE);
        types.put(y.name(), FieldType.DOUBLE);
        guesses.accept("position: x is `" + x.name() + "` and y is `" + y.name() + "`"
                + (degrees ? ", in degrees (EPSG:4326)" : "; they are not degrees, so run with `--set EPSG=CODE`")
                + how);
    }

    private void id(Sample.Column column) {
        metadata.put("idFieldName", column.name());
        types.put(column.name(), FieldType.TEXT);
        guesses.accept("ID: `" + column.name() + "`, with " + new HashSet<>(column.given()).size() + " values in "
                + column.values().size() + " records");
    }

    private void time(TimeGuess time, Optional<Sample.Column> id) {
        String name = time.column().name();
        String said = "time: `" + name + "`";
        if (!time.format().isEmpty()) {
            metadata.put("dateTimeFormat", time.format());
            said += ", as `" + time.format() + "`";
        }
        long outOfTurn = id.map(column -> time.countOutOfTurn(column.values())).orElse(0L);
        if (outOfTurn == 0) {
            metadata.put("timeFieldName", name);
            guesses.accept(said + "; set `timeZone` if times without an offset are not UTC");
        } else {
            guesses.accept(said + "; it is not made the `timeFieldName`, which would reject " + outOfTurn
                    + " records that are older than their object's last, or in the future");
        }
    }

    private void fields() {
        List<Map<String, Object>> fields = new ArrayList<>();
        Map<FieldType, Integer> counts = new TreeMap<>();
        for (Sample.Column column : sample.columns()) {
            FieldType type = types.getOrDefault(column.name(), typeOf(column));
            Map<String, Object> field = new LinkedHashMap<>();
            field.put("name", column.name());
            field.put("source", column.source());
            field.put("nType", type);
            fields.add(field);
            counts.merge(type, 1, Integer::sum);
        }
        metadata.put("fieldInfos", fields);
        guesses.accept("fields: "
                + counts.entrySet().stream()
                        .map(count -> count.getValue() + " " + count.getKey())
                        .collect(Collectors.joining(", ")));
    }

    /** Whole numbers may have fractions further down, and a DOUBLE writes both as they came. */
    private FieldType typeOf(Sample.Column column) {
        FieldType type = column.nested() ? FieldType.ANY : TypeGuess.of(column.values(), sample.decimalComma());
        boolean exactAsDouble = column.values().stream().allMatch(value -> value.length() <= 9);
        return type == FieldType.INT64 && exactAsDouble ? FieldType.DOUBLE : type;
    }
}
