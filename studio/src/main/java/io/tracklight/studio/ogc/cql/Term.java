package io.tracklight.studio.ogc.cql;

import io.tracklight.studio.live.Feature;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A part of a filter. Its value is null where it is unknown, and a Boolean for a condition. */
interface Term {
    /** A feature with the properties that the filter names. */
    record Row(Feature feature, Map<String, Object> properties) {}

    @Nullable
    Object of(Row row);

    static Term property(String name) {
        return name.equals(Cql.ID)
                ? row -> row.properties().getOrDefault(name, row.feature().id())
                : row -> row.properties().get(name);
    }

    static Term not(Term term) {
        return row -> term.of(row) instanceof Boolean truth ? !truth : null;
    }

    /** OR where the deciding value is true, and AND where it is false. */
    static Term junction(boolean deciding, List<Term> terms) {
        return terms.size() == 1
                ? terms.get(0)
                : row -> {
                    Boolean result = !deciding;
                    for (Term term : terms) {
                        if (!(term.of(row) instanceof Boolean truth)) {
                            result = null;
                        } else if (truth == deciding) {
                            return deciding;
                        }
                    }
                    return result;
                };
    }
}
