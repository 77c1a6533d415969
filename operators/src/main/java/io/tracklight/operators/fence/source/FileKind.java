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
    CSV,
    POSTGIS;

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

    /** Whether {@code server} names a database and no file, so that only a running model may read it. */
    boolean isServer() {
        return this == POSTGIS;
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
            case POSTGIS -> ((Postgis) file.origin()).read(file);
        };
    }
}
