package io.tracklight.operators.join;

import static io.tracklight.testkit.Batches.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.node.OperatorPlan;
import io.tracklight.testkit.OperatorHarness;
import io.tracklight.testkit.Planned;
import io.tracklight.testkit.Planning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StaticRDDJoinMapperTest {
    private static final Schema BUSES =
            Schema.of(new Field("route", FieldType.INT32), new Field("depot", FieldType.TEXT));

    @TempDir
    Path folder;

    private Planned<OperatorPlan> plan(String table, String keys) throws IOException {
        Files.writeString(folder.resolve("routes.csv"), table);
        return Planning.in(folder)
                .operator(new StaticRDDJoinMapper(), "{\"csvFile\": \"routes.csv\", " + keys + "}", BUSES);
    }

    private OperatorHarness join(String table, String keys) throws IOException {
        return new OperatorHarness(plan(table, keys).plan(), BUSES);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "route,name,km,code\n7,\"Quay, north\",1.5,007\n8,,2,010\n",
                "\uFEFFRoutes of May,,,\r\n\r\n ROUTE ,name,km,code\r\n7.0,\"Quay, north\",1.5,007\r\n,,,\r\n08,,2,010",
                "sep=;\nroute;name;km;code\n7;Quay, north;1,5;007\nroute;name;km;code\n8;;2;010\n",
                "name\tkm\tcode\troute\nQuay, north\t1.5\t007\t7\n\t2\t010\t8\n"
            })
    void keepsEveryRecordAndTypesTheColumnsHoweverTheTableWasSaved(String table) throws IOException {
        OperatorHarness join =
                join(table, "\"idFields\": [\"route\"]").process(row(8, "a"), row(9, "b"), row(null, "c"), row(7, "d"));

        assertThat(join.rows())
                .containsExactly(
                        row(8, "a", null, 2.0, "010"),
                        row(9, "b", null, null, null),
                        row(null, "c", null, null, null),
                        row(7, "d", "Quay, north", 1.5, "007"));
    }

    @Test
    void aRecordIsWrittenOnceForEachRowThatMatchesAllKeys() throws IOException {
        OperatorHarness join = join(
                        "depot,route,stop\na,7,1\na,8,2\nb,7,3\na,7,4\n", "\"idFields\": [\"route\", \"depot\"]")
                .process(row(7, "a"));

        assertThat(join.rows()).containsExactly(row(7, "a", 1), row(7, "a", 4));
        assertThat(join.output().eventIds()).doesNotHaveDuplicates();
    }

    @Test
    void aClashingColumnIsRenamedAndATypeCanBeStated() throws IOException {
        Planned<OperatorPlan> planned =
                plan("route,depot\n7,12\n", "\"idFields\": \"route\", \"fieldTypes\": {\"depot\": \"TEXT\"}");

        assertThat(planned.plan().output().field(2)).isEqualTo(new Field("depot_2", FieldType.TEXT));
        assertThat(planned.warnings()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "rout,name/7,a | has no column `route`",
                "route,name/7,a/seven,b | line 3 of `routes.csv` has `seven` for `route`",
                "route,name/7,a/8,b,c/9,d | line 3 of `routes.csv` has more cells",
                "route,name/7,\"a\"b/8,c | line 2 of `routes.csv` has a stray quote"
            })
    void aFaultyTableIsRefusedWithItsLine(String table, String message) throws IOException {
        assertThat(plan(table.replace('/', '\n'), "\"idFields\": \"route\"")
                        .error()
                        .message())
                .contains(message);
    }
}
