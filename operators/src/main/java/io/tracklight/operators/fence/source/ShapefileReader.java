package io.tracklight.operators.fence.source;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.operators.crs.Crs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LinearRing;

/** Reads ESRI shapefiles, loose or zipped. Only the {@code .shp} is required. */
final class ShapefileReader {
    private static final int FILE_CODE = 9994;
    private static final int HEADER = 100;
    private static final int RECORD_HEADER = 8;
    private static final int BOUNDING_BOX = 32;
    private static final int NULL_SHAPE = 0;
    /** Polygon, PolygonZ and PolygonM, whose extra values follow all the points. */
    private static final Set<Integer> POLYGONS = Set.of(5, 15, 25);

    private static final Set<Integer> POINTS = Set.of(1, 11, 21);
    private static final Set<Integer> LINES = Set.of(3, 13, 23);
    private static final Set<Integer> OTHER_SHAPES = Set.of(8, 18, 28, 31);

    /** The files of one shapefile, by extension. */
    private interface Parts {
        Optional<byte[]> read(String extension) throws IOException;
    }

    private ShapefileReader() {}

    static List<Layer> read(FenceFile file) throws IOException {
        if (!file.extension().equals("zip")) {
            return List.of(layer(file, file.onlyDataset(), extension -> {
                Optional<Path> part = file.sibling(extension);
                if (part.isEmpty()) {
                    return Optional.empty();
                }
                FenceFile.checkedSize(Files.size(part.get()));
                return Optional.of(Files.readAllBytes(part.get()));
            }));
        }
        try (Archive zip = new Archive(file)) {
            Map<String, String> stems = new LinkedHashMap<>();
            for (String path : zip.names(".shp")) {
                String stem = path.substring(0, path.length() - ".shp".length());
                String name = stem.substring(stem.lastIndexOf('/') + 1);
                stems.put(stems.containsKey(name) ? stem : name, stem);
            }
            if (stems.isEmpty()) {
                throw new FenceFileException("it holds no `.shp` file", "unpack it, and name the fence file itself");
            }
            List<Layer> layers = new ArrayList<>();
            for (String name : file.chooseDatasets(stems.keySet(), List.of())) {
                layers.add(layer(file, name, extension -> zip.read(stems.get(name) + "." + extension)));
            }
            return layers;
        }
    }

    private static Layer layer(FenceFile file, String name, Parts parts) throws IOException {
        Layer layer = file.newLayer(name);
        ByteBuffer shp = ByteBuffer.wrap(parts.read("shp")
                .orElseThrow(() -> new FenceFileException(
                        "it is not a shapefile",
                        "`server` must name a `.shp` or `.zip` file, or `type` another kind")));
        if (shp.limit() < HEADER || shp.getInt(0) != FILE_CODE) {
            throw FenceFileException.damaged("it does not start as a shapefile does");
        }
        List<ByteBuffer> records =
                records(shp, parts.read("shx").map(ByteBuffer::wrap).orElse(null));
        text(parts, "prj").ifPresent(wkt -> layer.declare(Crs.ofWkt(wkt)));

        byte[] dbf = parts.read("dbf").orElse(null);
        DbfTable table = dbf == null ? null : new DbfTable(dbf, charset(file, parts, dbf), layer);
        if (table != null && table.rows() != records.size()) {
            throw new FenceFileException(
                    "it has " + records.size() + " shapes, but its `.dbf` has " + table.rows() + " rows",
                    "the files do not belong together, or one is cut short; export them again");
        }
        for (int row = 0; row < records.size(); row++) {
            if (table == null || table.read(row)) {
                shape(records.get(row), row + 1, layer);
            }
        }
        return layer;
    }

    private static Optional<String> text(Parts parts, String extension) throws IOException {
        return parts.read(extension)
                .map(bytes -> new String(bytes, UTF_8).replace("\uFEFF", "").trim())
                .filter(text -> !text.isEmpty());
    }

    private static Charset charset(FenceFile file, Parts parts, byte[] dbf) throws IOException {
        Optional<Charset> given = file.find(SourceKeys.CHARSET);
        if (given.isPresent()) {
            return given.get();
        }
        Optional<String> cpg = text(parts, "cpg");
        return cpg.isPresent() ? CodePages.named(cpg.get()) : CodePages.ofHeader(dbf);
    }

    /** By the index where there is one, since editing in place leaves dead records in the {@code .shp}. */
    private static List<ByteBuffer> records(ByteBuffer shp, @Nullable ByteBuffer shx) throws FenceFileException {
        List<ByteBuffer> records = new ArrayList<>();
        // Lengths and offsets count 16-bit words.
        long end = 2L * (shx == null ? shp : shx.limit() < HEADER ? shp : shx).getInt(24);
        if (shx != null && (shx.limit() < HEADER || end < HEADER || end > shx.limit())) {
            throw new FenceFileException("its `.shx` is cut short", "delete the `.shx`, which is not needed");
        }
        long next = HEADER;
        long total = 0;
        for (int entry = HEADER; shx == null ? next < end : entry + RECORD_HEADER <= end; entry += RECORD_HEADER) {
            long start = (shx == null ? next : 2L * shx.getInt(entry)) + RECORD_HEADER;
            long length = start > HEADER && start <= shp.limit() ? 2L * shp.getInt((int) start - Integer.BYTES) : -1;
            next = start + length;
            total += length;
            if (length < 0 || next > shp.limit() || total > shp.limit()) {
                throw FenceFileException.damaged("record " + (records.size() + 1) + " does not fit in the file");
            }
            records.add(shp.slice((int) start, (int) length).order(LITTLE_ENDIAN));
        }
        return records;
    }

    /** Where each part starts among the points, and last their number. */
    private static int[] partStarts(ByteBuffer record) throws FenceFileException {
        record.get(new byte[BOUNDING_BOX]);
        int[] starts = new int[Rings.count(record, Integer.BYTES) + 1];
        starts[starts.length - 1] = record.getInt();
        for (int i = 0; i < starts.length - 1; i++) {
            starts[i] = record.getInt();
        }
        return starts;
    }

    private static void shape(ByteBuffer record, int number, Layer layer) throws FenceFileException {
        int type = record.getInt();
        if (type == NULL_SHAPE) {
            layer.add(number, null, null);
        } else if (OTHER_SHAPES.contains(type)) {
            layer.addPointOrLine();
        } else if (POINTS.contains(type)) {
            layer.add(number, Rings.path(Rings.points(record, 1, 2)), null);
        } else if (LINES.contains(type)) {
            int[] starts = partStarts(record);
            List<Geometry> lines = new ArrayList<>();
            for (int i = 0; i < starts.length - 1; i++) {
                lines.add(Rings.path(Rings.points(record, starts[i + 1] - starts[i], 2)));
            }
            layer.add(number, Rings.FACTORY.buildGeometry(lines), null);
        } else if (POLYGONS.contains(type)) {
            int[] starts = partStarts(record);
            List<LinearRing> rings = new ArrayList<>();
            for (int i = 0; i < starts.length - 1; i++) {
                rings.add(Rings.read(record, starts[i + 1] - starts[i], 2));
            }
            layer.add(number, Rings.nest(rings), null);
        } else {
            throw FenceFileException.damaged("record " + number + " has the unknown shape type " + type);
        }
    }
}
