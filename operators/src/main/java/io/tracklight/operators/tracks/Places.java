package io.tracklight.operators.tracks;

import io.tracklight.data.TextColumn;
import io.tracklight.geo.Spot;
import io.tracklight.model.Key;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table of named places. The columns have one more row than there are places, which is null.
 *
 * @param tree numbers the places as the columns do
 */
record Places(TextColumn names, TextColumn countries, SpotTree tree) {
    static final Key<Text> FILE = Key.optional(
            "csvFile", ValueType.PATH, "Your own places, as CSV with a header. By default, the built-in cities.");
    static final Key<String> SEPARATOR = Key.optional(
            "separator",
            ValueType.VERBATIM,
            "What separates the file's cells. By default, what splits its rows evenly.");
    static final Key<Charset> CHARSET =
            Key.withDefault("charset", ValueType.CHARSET, "\"UTF-8\"", "The file's encoding.");
    static final Key<Integer> EPSG =
            Key.withDefault("epsg", ValueType.whole(1, Integer.MAX_VALUE), "4326", "The CRS of the file's places.");
    static final Key<Text> NAME = Key.optional(
            "nameColumn", ValueType.NAME, "The file's column of names. By default `name`, `city` or `place`.");
    static final Key<Text> COUNTRY = Key.optional(
            "countryColumn", ValueType.NAME, "The file's column of countries. By default `country`, if there is one.");
    static final Key<Text> X = Key.optional(
            "xColumn", ValueType.NAME, "The file's longitude or easting. By default `x`, `lon`, `lng` or `longitude`.");
    static final Key<Text> Y = Key.optional(
            "yColumn", ValueType.NAME, "The file's latitude or northing. By default `y`, `lat` or `latitude`.");

    /** The row for no place. */
    int none() {
        return names.size() - 1;
    }

    static Places of(List<String> names, List<@Nullable String> countries, List<Spot> spots) {
        return new Places(withNull(names), withNull(countries), new SpotTree(spots));
    }

    private static TextColumn withNull(List<? extends @Nullable String> texts) {
        List<@Nullable String> all = new ArrayList<>(texts);
        all.add(null);
        return TextColumn.of(all);
    }
}
