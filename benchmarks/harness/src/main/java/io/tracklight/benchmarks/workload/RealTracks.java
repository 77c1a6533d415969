package io.tracklight.benchmarks.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.benchmarks.job.LineBuffer;
import io.tracklight.benchmarks.workload.Input.Shape;
import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/** Writes a recording in the main workload's columns again and again, each time with new IDs. */
final class RealTracks {
    private RealTracks() {}

    static void write(Input input, Path tracks, Path file) throws IOException {
        List<byte[]> rows = input.shape() == Shape.BUSES ? buses(tracks) : flights(tracks);
        try (LineBuffer out = new LineBuffer(file.toString())) {
            for (long event = 0; event < input.events(); event++) {
                out.writeDigits(event / rows.size(), 5);
                out.write('-');
                out.write(rows.get((int) (event % rows.size())));
                out.endLine();
            }
        }
    }

    /** The buses have no heading, so their route stands there. The head sign is the note. */
    private static List<byte[]> buses(Path tracks) throws IOException {
        List<byte[]> rows = new ArrayList<>();
        for (CSVRecord bus : read(tracks.resolve("austin_buses_2016-11-24.csv"))) {
            String note = bus.get("trip_headsign").replaceAll("[,\"]", " ").strip();
            rows.add((row(bus, "vehicle_id", "route_id") + "," + note).getBytes(UTF_8));
        }
        return rows;
    }

    /** The peers trust their input, so the few broken rows are left out. */
    private static List<byte[]> flights(Path tracks) throws IOException {
        return read(tracks.resolve("us_flights_2004-12.csv")).stream()
                .filter(flight -> flight.isConsistent() && flight.stream().noneMatch(String::isEmpty))
                .map(flight -> row(flight, "object_id", "heading").getBytes(UTF_8))
                .toList();
    }

    private static String row(CSVRecord source, String id, String heading) {
        return String.join(
                ",",
                source.get(id),
                source.get("timestamp").substring(0, 19).replace('T', ' '),
                plain(source.get("longitude"), 7),
                plain(source.get("latitude"), 7),
                plain(source.get("speed"), 7),
                plain(source.get(heading), 0));
    }

    private static String plain(String number, int mostDecimals) {
        return new BigDecimal(number)
                .setScale(mostDecimals, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }

    private static List<CSVRecord> read(Path file) throws IOException {
        try (Reader text = Files.newBufferedReader(file)) {
            return CSVFormat.DEFAULT.builder().setHeader().get().parse(text).getRecords();
        }
    }
}
