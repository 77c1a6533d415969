package io.tracklight.operators.fence.source;

import io.tracklight.connector.http.Endpoint;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import java.nio.charset.Charset;
import java.util.List;

/** The keys inside {@code connection}. */
final class SourceKeys {
    static final Key<Text> SERVER = Key.required(
            "server",
            ValueType.PATH,
            "The fence file, its `http` or `https` URL, or for `postgis` a URL like `postgresql://HOST:PORT/DATABASE`.");
    static final Key<List<Text>> DATASET_NAMES = Key.optional(
            "datasetNames",
            ValueType.listOf(ValueType.NAME),
            "The datasets or layers to read, in any case. Needed only where the file holds several.");
    static final Key<Integer> EPSG = Key.optional(
            "epsg",
            ValueType.whole(1, Integer.MAX_VALUE),
            "The EPSG code of the file's coordinates. It outranks what the file says.");
    static final Key<Charset> CHARSET = Key.optional(
            "charset",
            ValueType.CHARSET,
            "The encoding of the file's text. Default: what a shapefile's `.cpg` or `.dbf` header or a KML file's"
                    + " declaration says, else UTF-8.");
    static final Key<Antimeridian> ANTIMERIDIAN = Key.optional(
            "antimeridian",
            ValueType.lowerCaseChoice(Antimeridian.class),
            "How to read an edge that spans more than 180° of longitude: `short` goes across the antimeridian, `planar`"
                    + " the long way round. Without it, such an edge is an error.");
    static final Key<Text> GEOMETRY_COLUMN = Key.optional(
            "geometryColumn",
            ValueType.NAME,
            "The column of a PostGIS table that has several, or of a CSV file. Default: the one called `WKT`, `geometry`, `geom`, `the_geom`,"
                    + " `shape`, `polygon` or `multipolygon`.");
    static final Key<Long> MAX_UNPACKED_SIZE = Key.withDefault(
            "maxUnpackedSize",
            ValueType.SIZE,
            "\"1GB\"",
            "The most that is unpacked from a zipped shapefile or a KMZ file, or taken from a URL.");

    static final Key<FileKind> TYPE = Key.required("type", FileKind.valueType(), "The kind of the files.");
    static final Key<List<Settings>> INFO = Key.required(
            "info",
            ValueType.listOf(new ValueType.ObjectOf(Endpoint.keysAfter(
                    SERVER, DATASET_NAMES, EPSG, CHARSET, ANTIMERIDIAN, GEOMETRY_COLUMN, MAX_UNPACKED_SIZE))),
            "The files. With several datasets in all, a fence's ID is `dataset:ID`.");

    /** {@code epsg}, {@code charset} and {@code antimeridian} here hold for each file that does not give its own. */
    static final ValueType<Settings> CONNECTION = ValueType.object(TYPE, INFO, EPSG, CHARSET, ANTIMERIDIAN);

    private SourceKeys() {}
}
