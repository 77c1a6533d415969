package io.tracklight.studio.editor;

import io.tracklight.compiler.parse.ModelKeys;
import io.tracklight.model.Diagnostic;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Whether a new link can work. It cannot where it brings an error that the model did not have: in the edges, in a
 * merge, or about the receiving node as a whole. An error in one of that node's keys is for its form to mend.
 *
 * @param mendable whether other settings could make a refused link work
 */
record LinkVerdict(boolean works, String reason, String hint, boolean mendable) {
    private static final LinkVerdict WORKS = new LinkVerdict(true, "", "", false);

    /** Compares a draft with the same one after a link into {@code target} was written. */
    static LinkVerdict of(Draft before, Draft after, String target) {
        Set<String> known = Stream.concat(
                        before.sketch().compilation().diagnostics().stream()
                                .filter(each -> concerns(target, before.placeOf(each))),
                        Stream.concat(
                                before.sketch().ofEdges().stream(),
                                before.sketch().whateverTheInput().stream()
                                        .filter(each -> concerns(target, before.placeOf(each)))))
                .map(Diagnostic::message)
                .collect(Collectors.toSet());
        Predicate<Diagnostic> isNew =
                each -> each.severity() == Diagnostic.Severity.ERROR && !known.contains(each.message());
        return after.sketch().ofEdges().stream()
                .filter(isNew)
                .map(error -> new LinkVerdict(false, error.message(), error.hint(), false))
                .findFirst()
                .or(() -> after.sketch().compilation().diagnostics().stream()
                        .filter(isNew.and(error -> concerns(target, after.placeOf(error))))
                        .map(error -> new LinkVerdict(false, error.message(), error.hint(), true))
                        .findFirst())
                .orElse(WORKS);
    }

    /** An edge into the target may be written in another node. */
    private static boolean concerns(String target, Draft.Place place) {
        List<Object> path = place.path();
        return target.equals(place.node())
                ? path.isEmpty() || Draft.is(path.get(0), ModelKeys.PREV_NODES)
                : !path.isEmpty() && Draft.is(path.get(0), ModelKeys.NEXT_NODES);
    }
}
