package io.tracklight.data;

/** What a column means to the nodes downstream. A role follows its column through renames and calculations. */
public enum Role {
    /** The feature ID. Once its field is deleted it still keeps records in order, but no node can key state by it. */
    ID,
    /** Easting or longitude of a point; any numeric type. */
    X,
    /** Northing or latitude of a point; any numeric type. */
    Y,
    /** The position of a line or region stream; {@link FieldType#GEOMETRY}. */
    GEOMETRY,
    /** Event time; {@link FieldType#DATETIME}. */
    TIME,
    /**
     * The members of a JSON object that no field declares; a {@link FieldType#STRUCT}. Expressions find unknown names in
     * it, and JSON output puts them back among the fields.
     */
    OTHERS
}
