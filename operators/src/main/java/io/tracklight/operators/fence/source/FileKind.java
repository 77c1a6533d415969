package io.tracklight.operators.fence.source;

import io.tracklight.model.ValueType;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The values of {@code connection.type}. */
enum FileKind {
    GEOJSON,
    SHAPEFILE,
    GEOPACKAGE,
    UDB,
    UDBX,
    KML,
    CSV;

    private static final Map<String, FileKind> BY_EXTENSION = Map.of(
            "geojson", GEOJSON,
            "shp", SHAPEFILE,
            "gpkg", GEOPACKAGE,
            "udb", UDB,
            "udd", UDB,
            "udbx", UDBX,
            "kml", KML,
            "kmz", KML,
            "csv", CSV);

    /** Takes each kind's extensions for its name too. */
    static ValueType<FileKind> valueType() {
        Map<String, FileKind> words = new LinkedHashMap<>();
        for (FileKind kind : values()) {
            words.put(kind.word(), kind);
        }
        return new ValueType.Choice<>(words, BY_EXTENSION);
    }

    static Optional<FileKind> ofExtension(String extension) {
        return Optional.ofNullable(BY_EXTENSION.get(extension));
    }

    /**
     * Whether {@code server} names a database and no file. {@link #read} is then called only while the model runs, at
     * the start and at each {@code reloadEvery}, from a thread of its own, and finds its keys through {@link
     * FenceFile#find}. It opens and closes its own connection, and gives the same features in the same order for as long
     * as nothing has changed. An exception leaves the fences in force as they are.
     */
    boolean isServer() {
        return false;
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** A switch, so that only the reader in use, and its library, is loaded. */
    List<Layer> read(FenceFile file) throws IOException {
        return switch (this) {
            case GEOJSON -> List.of(GeoJsonReader.read(file));
            case SHAPEFILE -> ShapefileReader.read(file);
            case GEOPACKAGE -> GeoPackageReader.read(file);
            case UDB -> UdbReader.readPair(file);
            case UDBX -> UdbReader.readUdbx(file);
            case KML -> List.of(KmlReader.read(file));
            case CSV -> List.of(WktCsvReader.read(file));
        };
    }
}
