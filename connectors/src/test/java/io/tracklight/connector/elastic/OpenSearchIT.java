package io.tracklight.connector.elastic;

import io.tracklight.testkit.database.SearchServer;
import org.junit.jupiter.api.BeforeAll;

class OpenSearchIT extends ServerCases {
    @BeforeAll
    static void start() throws Exception {
        start(SearchServer.Kind.OPENSEARCH);
    }
}
