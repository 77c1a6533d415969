package io.tracklight.studio.ogc.cql;

import io.tracklight.geo.Wkt;
import io.tracklight.studio.live.Area;
import io.tracklight.studio.live.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.operation.relateng.RelateNG;
import org.locationtech.jts.operation.relateng.RelatePredicate;
import org.locationtech.jts.operation.relateng.TopologyPredicate;

/** Reads a function that relates a feature's geometry to a written one. */
final class SpatialFunction {
    private enum Relation {
        S_INTERSECTS,
        S_DISJOINT,
        S_EQUALS,
        S_TOUCHES,
        S_CROSSES,
        S_OVERLAPS,
        S_WITHIN,
        S_CONTAINS;

        /** A new one each time, as they hold state. */
        TopologyPredicate predicate(boolean swapped) {
            return switch (this) {
                case S_INTERSECTS -> RelatePredicate.intersects();
                case S_DISJOINT -> RelatePredicate.disjoint();
                case S_EQUALS -> RelatePredicate.equalsTopo();
                case S_TOUCHES -> RelatePredicate.touches();
                case S_CROSSES -> RelatePredicate.crosses();
                case S_OVERLAPS -> RelatePredicate.overlaps();
                case S_WITHIN, S_CONTAINS ->
                    (this == S_WITHIN) == swapped ? RelatePredicate.contains() : RelatePredicate.within();
            };
        }
    }

    private SpatialFunction() {}

    static String names() {
        return Stream.of(Relation.values()).map(Relation::name).collect(Collectors.joining(", "));
    }

    static boolean comesNext(Scanner in) {
        return Stream.of(Relation.values()).map(Relation::name).anyMatch(in.word()::equalsIgnoreCase);
    }

    static Term parse(Scanner in) {
        Relation relation = Relation.valueOf(in.word().toUpperCase(Locale.ROOT));
        in.expectWord(relation.name());
        in.expect("(");
        boolean featureFirst = takesProperty(in);
        if (featureFirst) {
            in.expect(",");
        }
        RelateNG written = RelateNG.prepare(literal(in));
        if (!featureFirst && !(in.takes(",") && takesProperty(in))) {
            throw in.expected("`, " + Cql.GEOMETRY + "`");
        }
        in.expect(")");
        return row -> {
            Place place = row.feature().place();
            return place == null ? null : written.evaluate(place.geometry(), relation.predicate(featureFirst));
        };
    }

    private static boolean takesProperty(Scanner in) {
        return in.takesWord(Cql.GEOMETRY) || in.takes('"' + Cql.GEOMETRY + '"');
    }

    private static Geometry literal(Scanner in) {
        if (in.takesWord("BBOX")) {
            in.expect("(");
            List<Number> numbers = new ArrayList<>();
            do {
                numbers.add(in.number());
            } while (in.takes(","));
            in.expect(")");
            return Area.box(numbers.stream().mapToDouble(Number::doubleValue).toArray());
        } else if (!in.word().matches("(?i)(multi)?(point|linestring|polygon)|geometrycollection")) {
            throw in.expected("`" + Cql.GEOMETRY + "` and a BBOX or a geometry in WKT");
        }
        int start = in.position();
        String text = in.throughBrackets();
        try {
            return Wkt.read(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "`filter` has a bad geometry at character " + (start + 1) + ": " + e.getMessage(), e);
        }
    }
}
