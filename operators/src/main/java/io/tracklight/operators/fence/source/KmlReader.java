package io.tracklight.operators.fence.source;

import io.tracklight.operators.crs.Crs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads the placemarks of a KML or KMZ file, in whatever folders, as one layer. No link or entity is followed. */
final class KmlReader extends DefaultHandler {
    private static final Pattern SPACE = Pattern.compile("\\s+");

    private interface Drawing<G> {
        G of(Coordinate[] points) throws FenceFileException;
    }

    private final Layer layer;
    private final Deque<String> open = new ArrayDeque<>();
    private final StringBuilder text = new StringBuilder();
    private final List<Polygon> polygons = new ArrayList<>();
    private final List<Geometry> paths = new ArrayList<>();
    private final List<LinearRing> rings = new ArrayList<>();
    private @Nullable Locator locator;
    private @Nullable String id;
    private @Nullable String dataName;
    private boolean inPlacemark;
    private boolean hasOtherShape;
    private boolean inShell;
    private int placemarks;

    private KmlReader(Layer layer) {
        this.layer = layer;
    }

    static Layer read(FenceFile file) throws IOException {
        Layer layer = file.newLayer(file.onlyDataset());
        layer.declare(Crs.WGS84);
        try (InputStream in = document(file)) {
            InputSource source = new InputSource(in);
            file.find(SourceKeys.CHARSET).ifPresent(charset -> source.setEncoding(charset.name()));
            SAXParserFactory parsers = SAXParserFactory.newDefaultInstance();
            // Entities, external ones included, can only be declared in a DOCTYPE, which KML does not use.
            parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            parsers.newSAXParser().parse(source, new KmlReader(layer));
        } catch (SAXParseException e) {
            throw new FenceFileException(
                    "line " + e.getLineNumber() + ": " + e.getMessage(),
                    "the file must be KML without a DOCTYPE, in the encoding that it declares or `charset` gives");
        } catch (SAXException | ParserConfigurationException e) {
            throw new IOException(e.getMessage(), e);
        }
        return layer;
    }

    private static InputStream document(FenceFile file) throws IOException {
        if (!file.extension().equals("kmz") && !file.extension().equals("zip")) {
            return Files.newInputStream(file.path());
        }
        try (Archive zip = new Archive(file)) {
            List<String> names = zip.names(".kml");
            if (names.isEmpty()) {
                throw FenceFileException.damaged("it holds no `.kml` file");
            }
            String main = FenceFile.match("doc.kml", names).orElse(names.get(0));
            if (names.size() > 1) {
                file.warn(
                        "only `" + main + "` of the " + names.size() + " KML files in `" + file.name() + "` is read",
                        "unpack the file, and give each one its own item in `info`");
            }
            return new ByteArrayInputStream(zip.read(main).orElseThrow());
        }
    }

    @Override
    public void setDocumentLocator(Locator documentLocator) {
        locator = documentLocator;
    }

    @Override
    public void startElement(String uri, String localName, String qualifiedName, Attributes attributes)
            throws SAXException {
        String element = qualifiedName.substring(qualifiedName.indexOf(':') + 1);
        if (open.isEmpty() && !List.of("kml", "Document", "Folder", "Placemark").contains(element)) {
            throw new SAXParseException("the document is `" + element + "`, not `kml`", locator);
        }
        open.push(element);
        text.setLength(0);
        switch (element) {
            case "Placemark" -> {
                inPlacemark = true;
                hasOtherShape = false;
                polygons.clear();
                paths.clear();
                id = attributes.getValue("id");
            }
            case "Polygon" -> rings.clear();
            case "outerBoundaryIs" -> inShell = true;
            case "innerBoundaryIs" -> inShell = false;
            case "Data", "SimpleData" -> dataName = attributes.getValue("name");
            case "Point", "LineString", "LinearRing", "Track", "Model" -> hasOtherShape = true;
            default -> {}
        }
    }

    @Override
    public void characters(char[] characters, int start, int length) {
        text.append(characters, start, length);
    }

    @Override
    public void endElement(String uri, String localName, String qualifiedName) throws SAXException {
        String element = open.pop();
        if (!inPlacemark) {
            return;
        }
        switch (element) {
            case "name", "description" -> set("Placemark".equals(open.peek()) ? element : null);
            case "value", "SimpleData" -> set(dataName);
            case "coordinates" -> {
                if ("LinearRing".equals(open.peek())) {
                    rings.add(inShell ? 0 : rings.size(), positions(Rings::close));
                } else if ("Point".equals(open.peek()) || "LineString".equals(open.peek())) {
                    paths.add(positions(Rings::path));
                }
            }
            case "Polygon" -> polygons.add(Rings.polygon(rings));
            case "Placemark" -> {
                inPlacemark = false;
                placemarks++;
                if (polygons.isEmpty() && paths.isEmpty() && hasOtherShape) {
                    layer.addPointOrLine();
                } else {
                    // A point beside polygons only places their label.
                    layer.add(placemarks, Rings.FACTORY.buildGeometry(polygons.isEmpty() ? paths : polygons), id);
                }
            }
            default -> {}
        }
    }

    private void set(@Nullable String attribute) {
        if (attribute != null) {
            layer.set(layer.attribute(attribute), text.toString().strip());
        }
    }

    /** Spaces part positions, though files written by hand also have them around commas. */
    private <G> G positions(Drawing<G> drawing) throws SAXException {
        String positions = SPACE.matcher(text).replaceAll(" ").strip();
        List<Coordinate> points = new ArrayList<>();
        try {
            for (String position :
                    positions.replace(", ", ",").replace(" ,", ",").split(" ")) {
                if (!position.isEmpty()) {
                    String[] numbers = position.split(",");
                    if (numbers.length < 2 || numbers.length > 3) {
                        throw new NumberFormatException(position);
                    }
                    points.add(new Coordinate(Double.parseDouble(numbers[0]), Double.parseDouble(numbers[1])));
                }
            }
            return drawing.of(points.toArray(new Coordinate[0]));
        } catch (NumberFormatException | FenceFileException e) {
            throw new SAXParseException("position " + (points.size() + 1) + " is not `longitude,latitude`", locator, e);
        }
    }
}
