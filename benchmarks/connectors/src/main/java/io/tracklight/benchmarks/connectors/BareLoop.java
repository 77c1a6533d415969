package io.tracklight.benchmarks.connectors;

import java.util.List;

/** The process of a row's bare loop. Its arguments are the row, the address and the number of records. */
public final class BareLoop {
    private BareLoop() {}

    public static void main(String[] arguments) throws Exception {
        long moved = Rows.named(List.of(arguments[0]))
                .get(0)
                .bareLoop(arguments[1], new Positions(Integer.parseInt(arguments[2])));
        System.err.println("loop: " + moved + " written");
        System.exit(0);
    }
}
