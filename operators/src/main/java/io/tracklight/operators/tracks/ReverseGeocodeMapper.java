package io.tracklight.operators.tracks;

import io.tracklight.data.Batch;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.node.Operator;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Routing;
import io.tracklight.node.Spec;
import io.tracklight.operators.tracks.AddedFields.Named;
import java.util.List;

/** Names the place that is nearest to each position. */
public final class ReverseGeocodeMapper implements OperatorType {
    private static final Key<Double> UNIT = Units.length("unit", "The unit of the distance.");
    private static final List<Named> FIELDS = List.of(
            Named.usual("placeFieldName", "place", FieldType.TEXT, "The field for the place's name."),
            Named.usual("countryFieldName", "placeCountry", FieldType.TEXT, "The field for its country."),
            Named.usual("distanceFieldName", "placeDistance", FieldType.DOUBLE, "The field for the distance to it."));

    private static final Spec SPEC = new Spec(
            "ReverseGeocodeMapper",
            "map",
            "Adds the nearest city, its country and the distance to it, with no network.",
            """
            Needs points. The nearest place is the one with the shortest geodesic; of two that are as near, the first \
            in the table. The fields are null for a record with no position; one whose position is out of range is \
            rejected.

            The built-in table has the capitals and the cities of 50,000 people or more, each as one point with its \
            two-letter ISO country code. Near a border, the nearest city may be in the other country. The data is from \
            [GeoNames](https://www.geonames.org), under CC BY 4.0. `csvFile` gives your own places instead, and is read \
            once at the start.
            """,
            AddedFields.keys(
                    FIELDS,
                    UNIT,
                    Places.FILE,
                    Places.NAME,
                    Places.COUNTRY,
                    Places.X,
                    Places.Y,
                    Places.EPSG,
                    Places.SEPARATOR,
                    Places.CHARSET));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        AddedFields fields = new AddedFields(FIELDS, settings, input, context);
        Places own = settings.has(Places.FILE) ? new PlacesFile(settings, context).read() : null;
        Positions positions = new Positions(settings, input, context);
        double unit = settings.get(UNIT);
        return new OperatorPlan(
                fields.output(),
                Routing.BY_ID,
                null,
                task -> geocoder(own == null ? Cities.ALL : own, positions, fields, unit));
    }

    private static Operator geocoder(Places places, Positions positions, AddedFields fields, double unit) {
        SpotTree.Search search = places.tree().new Search();
        return (batch, out) -> {
            int[] nearest = new int[batch.size()];
            double[] distances = new double[batch.size()];
            Batch placed = positions.measure(batch, out, (at, spot) -> {
                nearest[at] = spot == null ? places.none() : search.nearest(spot);
                distances[at] = spot == null ? Double.NaN : search.metres() / unit;
            });
            out.emit(fields.append(
                    placed,
                    places.names().select(nearest, placed.size()),
                    places.countries().select(nearest, placed.size()),
                    new DoubleColumn(distances, placed.size())));
        };
    }
}
