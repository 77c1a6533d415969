package io.tracklight.format;

import io.tracklight.data.FeatureType;
import io.tracklight.data.FieldType;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;

/** The keys of a receiver's {@code metadata}. */
public final class Metadata {
    public static final Key<Text> NAME = Key.required("name", ValueType.NAME, "The field's name.");
    public static final Key<Text> SOURCE = Key.optional(
            "source",
            ValueType.NAME,
            "Where the value is. CSV: a position from 0, or a column name. JSON: a dotted path. GeoJSON: a property."
                    + " By default, the field's name.");
    public static final Key<FieldType> FIELD_TYPE = Key.required("nType", ValueType.FIELD_TYPE, "The field's type.");
    public static final Key<Text> EXPRESSION = Key.optional(
            "expression", ValueType.EXPRESSION, "In place of `source`: computes the value from the fields before it.");
    public static final Key<Text> ATTRIBUTE = Key.optional(
            "attribute",
            ValueType.NAME,
            "In place of `source`: a text that comes beside the message, such as the `topic` of `MqttReceiver`.");

    public static final Key<String> TITLE = Key.optional("title", ValueType.TEXT, "A label.");
    public static final Key<Integer> EPSG = Key.withDefault(
            "epsg", ValueType.whole(1, Integer.MAX_VALUE), "4326", "The EPSG code of the coordinates' CRS.");
    public static final Key<FeatureType> FEATURE_TYPE = Key.optional(
            "featureType",
            ValueType.choice(FeatureType.class),
            "The kind of position. By default `POINT` where the records have a position, else `TABULAR`. In CSV and"
                    + " JSON, a `LINE` or `REGION` is the first `GEOMETRY` field.");
    public static final Key<Text> ID_FIELD =
            Key.optional("idFieldName", ValueType.NAME, "The field that tells the moving objects apart.");
    public static final Key<Text> X_FIELD = Key.optional(
            "xFieldName", ValueType.NAME, "The longitude or easting. By default the field called `x`, in any case.");
    public static final Key<Text> Y_FIELD = Key.optional(
            "yFieldName", ValueType.NAME, "The latitude or northing. By default the field called `y`, in any case.");
    public static final Key<Text> TIME_FIELD =
            Key.optional("timeFieldName", ValueType.NAME, "The `DATETIME` field that holds the event time.");
    public static final Key<String> TIME_FORMAT = Key.optional(
            "dateTimeFormat",
            ValueType.TEXT,
            "How times are read and written: a pattern such as `yyyy-MM-dd HH:mm:ss`, or `epochSeconds`, `epochMillis`"
                    + " or `epochMicros`. By default ISO 8601, and a bare number is read in the unit that puts it"
                    + " between 1990 and 2100.");
    public static final Key<ZoneId> TIME_ZONE =
            Key.withDefault("timeZone", ValueType.ZONE, "\"UTC\"", "The zone of times written without one.");
    public static final Key<Duration> MAX_AHEAD = Key.withDefault(
            "maxAhead",
            ValueType.DURATION,
            "600000",
            "How far an event time may lie ahead of the time its record was taken in.");
    public static final Key<Duration> ALLOWED_LATENESS = Key.optional(
            "allowedLateness",
            ValueType.DURATION,
            "How far a record may be behind the latest one and still count. Records wait this long, to be put in time order.");
    public static final Key<List<Settings>> FIELDS = Key.withDefault(
            "fieldInfos",
            ValueType.listOf(ValueType.object(NAME, SOURCE, FIELD_TYPE, EXPRESSION, ATTRIBUTE)),
            "[]",
            "The fields, in order. JSON needs none: it is then passed through whole, and typed at run time.");
    public static final Key<Boolean> KEEP_OTHERS = Key.optional(
            "keepOtherFields",
            ValueType.BOOLEAN,
            "Whether the members of JSON that no field declares are kept too, in the field `others`. By default only where none is declared.");

    static final ValueType<Settings> TYPE = ValueType.object(
            TITLE,
            EPSG,
            FEATURE_TYPE,
            ID_FIELD,
            X_FIELD,
            Y_FIELD,
            TIME_FIELD,
            TIME_FORMAT,
            TIME_ZONE,
            MAX_AHEAD,
            ALLOWED_LATENESS,
            FIELDS,
            KEEP_OTHERS);

    private Metadata() {}
}
