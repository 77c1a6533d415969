package io.tracklight.connector.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.connector.upsert.Buses;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.node.SenderPlan;
import io.tracklight.testkit.Planned;
import io.tracklight.testkit.Planning;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlPlanningTest {
    private static Planned<SenderPlan> plan(String keys, Schema schema) {
        return Planning.here().sender(new SqlSender(), ("{" + keys + "}").replace('\'', '"'), schema);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'url': 'jdbc:mysql://127.0.0.1/a', 'table': 't'                           | not the URL of a database
            'url': 'sqlite::memory:', 'table': 't'                                    | not the URL of a database
            'url': 'sqlite:a.db', 'table': ''                                         | cannot be empty
            'url': 'sqlite:a.db', 'table': 't', 'eventIdColumn': 'ID'                 | two columns would be called `id`
            'url': 'sqlite:a.db', 'table': 't', 'upsertBy': 'event', 'idFieldName': 'id' | has no use
            """)
    void mistakesAreFoundWhilePlanning(String keys, String message) {
        assertThat(plan(keys, Buses.TIMED).error().message()).contains(message);
    }

    @Test
    void nameThatPostgresWouldCutShortIsRefused() {
        Schema schema = Schema.of(new Field("北".repeat(22), FieldType.TEXT));
        assertThat(plan("'url': 'postgresql://127.0.0.1/a', 'table': 't'", schema)
                        .error()
                        .message())
                .contains("too long a name");
    }

    @Test
    void onlyOneTaskKeepsTheOrderOfAKeyOtherThanTheFeatureId() {
        String table = "'url': 'postgresql://127.0.0.1/a', 'table': 't', ";
        assertThat(plan(table + "'idFieldName': 'id'", Buses.TIMED).plan().maxTasks())
                .isGreaterThan(1);
        assertThat(plan(table + "'idFieldName': 'stop'", Buses.TIMED).plan().maxTasks())
                .isOne();
    }
}
