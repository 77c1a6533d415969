package io.tracklight.compiler.plan;

import static io.tracklight.compiler.Models.console;
import static io.tracklight.compiler.Models.error;
import static io.tracklight.compiler.Models.file;
import static io.tracklight.compiler.Models.listener;
import static io.tracklight.compiler.Models.model;
import static io.tracklight.compiler.Models.plan;
import static io.tracklight.compiler.Models.text;
import static io.tracklight.compiler.Models.with;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.compiler.CompileOptions;
import io.tracklight.compiler.InModelFolder;
import io.tracklight.compiler.ModelCompiler;
import io.tracklight.compiler.report.Guarantee;
import io.tracklight.plan.Plan;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TopologyPlannerTest extends InModelFolder {
    private static final String FILES = model(file("in"), console("out", "in"));
    private static final String LISTENING = model(listener("in"), console("out", "in"));

    private static String keptIn(String checkPointDir, String model) {
        return with("'sparkParameter': {'checkPointDir': '" + checkPointDir + "'}", model);
    }

    @Test
    void stateIsBesideTheModelAndTheDeadLettersBesideIt() {
        Plan plan = plan(compile(FILES));

        assertThat(plan.stateLocation()).isEqualTo(folder + "/.tracklight/buses");
        assertThat(plan.deadLetters()).isEqualTo(folder.resolve(".tracklight/buses.rejected.jsonl"));
    }

    @Test
    void onlyARunOnceOverFilesWithNoCheckPointDirKeepsNoState() {
        CompileOptions once = options().withOnce(true);

        assertThat(plan(compile(FILES, once)).stateLocation()).isNull();
        assertThat(plan(compile(FILES, once)).deadLetters()).isEqualTo(folder.resolve("work/buses.rejected.jsonl"));
        assertThat(plan(compile(LISTENING, once)).stateLocation()).isNotNull();
        assertThat(plan(compile(keptIn("tmp", FILES), once)).stateLocation()).isEqualTo(folder + "/tmp/buses");
    }

    @Test
    void optionsWinAndTheirPathsStartAtTheWorkingFolder() {
        String model = with("'tracklight': {'name': 'mine'}", keptIn("C:\\\\tmp", FILES));

        assertThat(plan(compile(model, options().withName("other").withCheckpointDir("state")))
                        .stateLocation())
                .isEqualTo(folder + "/work/state/other");
    }

    @Test
    void tracklightKeysReachThePlan() {
        Plan plan = plan(compile(with(
                "'tracklight': {'name': 'n', 'workers': 2, 'deadLetters': 'bad.jsonl', 'stormConfig': {'a.b': 1}}",
                FILES)));

        assertThat(plan.name()).isEqualTo("n");
        assertThat(plan.workers()).isEqualTo(2);
        assertThat(plan.deadLetters()).isEqualTo(folder.resolve("bad.jsonl"));
        assertThat(plan.stormConfig()).isEqualTo(Map.of("a.b", 1L));
    }

    @Test
    void aFileNameIsMadeFitForStormButAChosenNameIsRefused() {
        assertThat(plan(ModelCompiler.compile(List.of(text(folder, "buses.v2.streaming", FILES)), options()))
                        .name())
                .isEqualTo("buses-v2");
        assertThat(error(compile(FILES, options().withName("../up"))))
                .hasToString("--name: error: Storm cannot take `../up` as the name of a topology");
    }

    @Test
    void theIntervalIsMoreThanZero() {
        assertThat(error(compile(with("'sparkParameter': {'interval': 0}", FILES)))
                        .message())
                .isEqualTo("`interval` must be more than 0");
    }

    @Test
    void aClusterNeedsSharedState() {
        CompileOptions cluster = options().withCluster(true).withMapPaths(Map.of("in.csv", "/shared/in.csv"));

        assertThat(error(compile(FILES, cluster)).message())
                .isEqualTo("on a cluster the model needs a `checkPointDir`");
        assertThat(error(compile(keptIn("tmp", FILES), cluster)).hint())
                .contains("all workers share", "hdfs://", "s3://");
        assertThat(plan(compile(keptIn("/shared", FILES), cluster)).stateLocation())
                .isEqualTo("/shared/buses");
        assertThat(plan(compile(keptIn("vault://bucket/", FILES), cluster)).stateLocation())
                .isEqualTo("vault://bucket/buses");
    }

    @Test
    void onAClusterALivePathIsAbsolute() {
        CompileOptions cluster = options().withCluster(true).withCheckpointDir("/shared");

        assertThat(error(compile(FILES, cluster)).message())
                .isEqualTo("on a cluster the relative path `in.csv` leads nowhere");
        assertThat(error(compile(FILES, cluster.withMapPaths(Map.of("in.csv", "data/in.csv"))))
                        .message())
                .isEqualTo("on a cluster the relative path `data/in.csv` leads nowhere");
    }

    @Test
    void metricsAreOffThenOnLoopbackAndOnAClusterWhereTheModelSays() {
        String model = with(
                "'tracklight': {'metricsPort': 9400}", LISTENING.replace("'port'", "'bindAddress': '::1', 'port'"));

        assertThat(plan(compile(FILES)).metrics()).isNull();
        assertThat(plan(compile(model)).metrics()).isEqualTo(InetSocketAddress.createUnresolved("127.0.0.1", 9400));
        assertThat(error(compile(model, options().withCluster(true).withCheckpointDir("/shared")))
                        .message())
                .isEqualTo("on a cluster `metricsPort` needs a `metricsAddress`");
    }

    @Test
    void stateAtAUrlNeedsItsPlugin() {
        assertThat(error(compile(keptIn("s3://bucket/state", FILES))))
                .satisfies(error -> assertThat(error.message()).isEqualTo("`s3://` needs a plug-in that is not loaded"))
                .satisfies(error -> assertThat(error.hint()).contains("--plugin s3"));
        assertThat(error(compile(keptIn("vault:///state", FILES))).hint()).isEqualTo("name a bucket");
    }

    @Test
    void deadLettersStayLocalWhereTheStateIsAtAUrl() {
        assertThat(plan(compile(keptIn("vault://bucket", FILES))).deadLetters())
                .isEqualTo(Path.of(options().workingFolder(), "buses.rejected.jsonl"));
        assertThat(compile(keptIn("vault://bucket", FILES), options().withCluster(true))
                        .warnings())
                .anyMatch(warning -> warning.hint().contains("tracklight.deadLetters"));
    }

    @Test
    void theGuaranteeSaysThatRecordsWaitForTheJournalsUpload() {
        assertThat(Guarantee.of(plan(compile(keptIn("vault://bucket", LISTENING))))
                        .render())
                .contains("was uploaded, which records wait for");
    }

    @Test
    void onAClusterAListenerNeedsAnAddress() {
        CompileOptions cluster = options().withCluster(true).withCheckpointDir("/shared");

        assertThat(error(compile(LISTENING, cluster)).message())
                .isEqualTo("`in` listens, so on a cluster it needs a `bindAddress`");
        assertThat(compile(LISTENING, cluster.withBind("127.0.0.1")).diagnostics())
                .isEmpty();
        assertThat(compile(LISTENING.replace("'port'", "'bindAddress': '127.0.0.1', 'port'"), cluster)
                        .diagnostics())
                .isEmpty();
    }
}
