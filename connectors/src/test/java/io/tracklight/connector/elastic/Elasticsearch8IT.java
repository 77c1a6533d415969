package io.tracklight.connector.elastic;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.connector.upsert.Buses;
import io.tracklight.node.SenderType;
import io.tracklight.testkit.contract.Downstream;
import io.tracklight.testkit.contract.SenderContract;
import io.tracklight.testkit.database.SearchServer;
import io.tracklight.testkit.net.Link;
import io.tracklight.testkit.net.TcpProxy;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class Elasticsearch8IT extends ServerCases {
    @BeforeAll
    static void start() throws Exception {
        start(SearchServer.Kind.ELASTICSEARCH_8);
    }

    @Test
    void existingMappingIsKeptAndOneWithoutGeoIsReported() throws Exception {
        makeStrictIndex("location");
        append(Buses.TIMED, Buses.from(1, Buses.bus("a", "b", 0)));
        assertThat(task.warnings()).singleElement().asString().contains("maps `location` as keyword");
        assertThat(server.call("GET", index + "/_mapping", "")).contains("\"at\":{\"type\":\"date\"}");
    }

    private Downstream throughProxy() throws Exception {
        makeStrictIndex("value");
        TcpProxy proxy = new TcpProxy(server.port());
        return new Downstream() {
            @Override
            public String keys() {
                return "'url': '" + proxy.address() + "', 'index': '" + index + "'";
            }

            @Override
            public Optional<Link> link() {
                return Optional.of(proxy);
            }

            @Override
            public List<String> received() throws Exception {
                return all().stream()
                        .map(hit -> hit.at("/_source/id").asText() + ","
                                + hit.at("/_source/value").asText())
                        .toList();
            }

            @Override
            public boolean keepsOrder() {
                return false;
            }

            @Override
            public int mostBytesHeld() {
                return 1 << 19;
            }

            @Override
            public Optional<String> refusedValue() {
                return Optional.of(IMMENSE);
            }
        };
    }

    @Nested
    class AppendContract extends SenderContract {
        @Override
        protected SenderType type() {
            return new EsAppendSender();
        }

        @Override
        protected Downstream downstream(Path folder) throws Exception {
            return throughProxy();
        }
    }

    @Nested
    class UpdateContract extends SenderContract {
        @Override
        protected SenderType type() {
            return new EsUpdateSender();
        }

        @Override
        protected Downstream downstream(Path folder) throws Exception {
            return throughProxy();
        }
    }
}
