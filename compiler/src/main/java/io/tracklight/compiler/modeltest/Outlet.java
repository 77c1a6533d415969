package io.tracklight.compiler.modeltest;

/** One of the two ways out of a node. */
record Outlet(String node, Kind kind) {
    enum Kind {
        OUTPUT("expect", "put out"),
        REJECTS("rejects", "rejected");

        /** The key of a test that lists such records. */
        final String key;

        final String verb;

        Kind(String key, String verb) {
            this.key = key;
            this.verb = verb;
        }
    }
}
