package io.tracklight.it.faults;

import io.tracklight.it.faults.Readings.Reading;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the nodes of {@link Readings} must put out, worked out the slow and obvious way. A record is a list of values. */
final class PlainWindows {
    private final List<Reading> inTimeOrder;

    PlainWindows(List<Reading> readings) {
        inTimeOrder = readings.stream()
                .sorted(Comparator.comparingLong(Reading::second).thenComparingInt(Reading::line))
                .toList();
    }

    List<List<Object>> of(String node) {
        Function<Reading, List<Object>> site = reading -> List.of(reading.site());
        Function<Reading, List<Object>> id = reading -> List.of(reading.id());
        return switch (node) {
            case "tumbling" -> byKey(site, (key, own) -> sliding(key, own, 60, 60));
            case "sliding" -> byKey(each -> List.of(each.site(), each.id()), (key, own) -> sliding(key, own, 50, 20));
            case "all" -> sliding(List.of(), inTimeOrder, 10, 10);
            case "session" -> byKey(id, PlainWindows::sessions);
            case "records" -> byKey(site, PlainWindows::byNumber);
            case "count" -> byKey(site, (key, own) -> withEach(own, at -> at + 1));
            case "trend" -> byKey(id, (key, own) -> withEach(own, at -> trend(own, at)));
            default -> throw new IllegalArgumentException(node);
        };
    }

    private List<List<Object>> byKey(
            Function<Reading, List<Object>> key, BiFunction<List<Object>, List<Reading>, List<List<Object>>> rule) {
        return inTimeOrder.stream().collect(Collectors.groupingBy(key)).entrySet().stream()
                .flatMap(group -> rule.apply(group.getKey(), group.getValue()).stream())
                .toList();
    }

    private static List<List<Object>> sliding(List<Object> key, List<Reading> readings, int size, int slide) {
        Map<Long, List<Reading>> windows = new TreeMap<>();
        for (Reading reading : readings) {
            for (long start = reading.second() / slide * slide; start + size > reading.second(); start -= slide) {
                windows.computeIfAbsent(start, first -> new ArrayList<>()).add(reading);
            }
        }
        return windows.entrySet().stream()
                .map(window -> summary(key, window.getKey(), window.getKey() + size, window.getValue()))
                .toList();
    }

    private static List<List<Object>> sessions(List<Object> key, List<Reading> readings) {
        List<List<Object>> sessions = new ArrayList<>();
        for (int from = 0, to = 1; to <= readings.size(); to++) {
            if (to == readings.size()
                    || readings.get(to).second() - readings.get(to - 1).second() >= 8) {
                sessions.add(summary(key, readings.subList(from, to)));
                from = to;
            }
        }
        return sessions;
    }

    private static List<List<Object>> byNumber(List<Object> key, List<Reading> readings) {
        return IntStream.iterate(0, from -> from < readings.size(), from -> from + 3)
                .mapToObj(from -> summary(key, readings.subList(from, Math.min(from + 7, readings.size()))))
                .toList();
    }

    private static List<Object> summary(List<Object> key, List<Reading> held) {
        return summary(key, held.get(0).second(), held.get(held.size() - 1).second(), held);
    }

    private static List<Object> summary(List<Object> key, long start, long end, List<Reading> held) {
        double[] values =
                held.stream().mapToDouble(each -> each.tenths() / 10.0).toArray();
        DoubleSummaryStatistics all = Arrays.stream(values).summaryStatistics();
        double squares = Arrays.stream(values)
                .map(value -> Math.pow(value - all.getAverage(), 2))
                .sum();
        List<Object> record = new ArrayList<>(key);
        record.addAll(List.of(
                start,
                end,
                held.size(),
                held.stream().map(Reading::id).distinct().count()));
        record.addAll(List.of(all.getSum(), all.getMin(), all.getMax(), all.getAverage()));
        record.add(values.length == 1 ? "null" : Math.sqrt(squares / (values.length - 1)));
        return record;
    }

    private static List<List<Object>> withEach(List<Reading> readings, IntFunction<Object> added) {
        return IntStream.range(0, readings.size())
                .mapToObj(at -> {
                    Reading own = readings.get(at);
                    return List.of(own.id(), own.site(), own.second(), own.tenths() / 10.0, added.apply(at));
                })
                .toList();
    }

    private static String trend(List<Reading> readings, int at) {
        Reading now = readings.get(at);
        Reading low = now;
        Reading high = now;
        for (int back = at; back >= 0 && readings.get(back).second() >= now.second() - 15; back--) {
            low = readings.get(back).tenths() < low.tenths() ? readings.get(back) : low;
            high = readings.get(back).tenths() > high.tenths() ? readings.get(back) : high;
        }
        boolean rose = now.tenths() > low.tenths() && 10 * (now.tenths() - low.tenths()) >= 7 * Math.abs(low.tenths());
        boolean fell =
                now.tenths() < high.tenths() && 10 * (high.tenths() - now.tenths()) >= 7 * Math.abs(high.tenths());
        return rose && (!fell || low.second() >= high.second()) ? "RISE" : fell ? "FALL" : "STEADY";
    }
}
