package io.tracklight.it.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.it.Command;
import io.tracklight.it.Tracklight;
import io.tracklight.testkit.net.TcpProxy;
import io.tracklight.testkit.storage.MiniHdfs;
import io.tracklight.testkit.storage.SeaweedFs;
import java.io.File;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Kills runs whose state is in HDFS or S3, through the plug-ins' own jars. */
class RemoteStateIT {

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    private final SplittableRandom random = FaultPlan.random();

    @Test
    void inHdfs(@TempDir Path server) throws Exception {
        try (MiniHdfs hdfs = new MiniHdfs(server)) {
            tracklight.environment().putAll(Map.of("TRACKLIGHT_PLUGINS", "hdfs", "HADOOP_CONF_DIR", ""));
            killWhileReadingAFile(hdfs.url("files"));
            killWhileJournalling(hdfs.url("sockets"));
            try (TcpProxy proxy = new TcpProxy(hdfs.port())) {
                cutTheServiceOffMidway("hdfs://" + proxy.address() + "/outage", proxy);
            }
        }
    }

    @Test
    void inS3(@TempDir Path server) throws Exception {
        try (SeaweedFs s3 = new SeaweedFs(server)) {
            tracklight.environment().put("TRACKLIGHT_PLUGINS", "s3");
            tracklight.environment().putAll(s3.environment());
            killWhileReadingAFile(s3.url("files"));
            killWhileJournalling(s3.url("sockets"));
            try (TcpProxy proxy = new TcpProxy(s3.port())) {
                tracklight.environment().put("AWS_ENDPOINT_URL_S3", "http://" + proxy.address());
                cutTheServiceOffMidway(s3.url("outage"), proxy);
            }
        }
    }

    /** Checkpoints follow each other so closely that most kills land in one. */
    private void killWhileReadingAFile(String url) throws Exception {
        int faults = FaultPlan.share(20);
        int records = 20_000 + 8_000 * faults;
        Scene scene = new Scene(tracklight, "files", random.nextLong(), records, Scene.fileToFile(""));
        File out = scene.out().toFile();
        int injected = 0;
        for (; injected < faults && !Scene.hasReached(scene.out(), records - 20_000); injected++) {
            long target = out.length() + random.nextInt(1_000_000, 3_000_000);
            Command run = scene.start(
                    "STATE=" + url,
                    "TASKS=" + random.nextInt(1, 6),
                    "ROWS=" + random.nextInt(30, 90),
                    "INTERVAL=" + random.nextInt(20, 200));
            run.awaitThat(running -> out.length() >= target);
            if (injected % 4 == 1) {
                run.signal("TERM").exitsWith(0);
            } else {
                run.kill();
            }
        }
        Command last = scene.start("--once", "STATE=" + url, "TASKS=2").exitsWith(0);

        assertThat(last.err()).contains("resuming from checkpoint", url);
        int repeated = scene.verdict().assertKept().repeated();
        System.out.println(injected + " faults at " + url + ": 0 lost, 0 invented, " + repeated + " repeated");
    }

    /** No checkpoint is taken before the kill, and the kill follows the last output at once. */
    private void killWhileJournalling(String url) throws Exception {
        int port = TcpProxy.freePort();
        String model = Fleet.model(
                "\"className\": \"SocketServerReceiver\", \"port\": " + port,
                Map.of("Out", Fleet.fileSender("out.jsonl")),
                "");
        Scene scene = new Scene(tracklight, "sockets", 5, 20_000, model);
        List<String> lines = Fleet.lines(5, 20_000);
        List<String> faultFree = Files.readAllLines(scene.faultFree);
        Predicate<Command> listens = command -> command.err().contains("127.0.0.1:" + port);

        Command first = scene.start("STATE=" + url, "INTERVAL=600000").awaitThat(listens);
        assertThat(scene.start("STATE=" + url).exitsWith(1).err())
                .contains("is in use by process " + first.handle().pid());
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream().write((String.join("\n", lines) + "\n").getBytes(UTF_8));
            first.awaitThat(running -> Scene.hasReached(scene.out(), lastStepOf(faultFree)))
                    .kill();
        }
        Files.delete(scene.out());
        scene.start("STATE=" + url).awaitThat(listens).signal("TERM").exitsWith(0);

        assertThat(OutageIT.withoutEventIds(Files.readAllLines(scene.out())))
                .isEqualTo(OutageIT.withoutEventIds(faultFree));
    }

    /** The run must say so and go on by itself, and what it stores afterwards must serve the next run. */
    private void cutTheServiceOffMidway(String url, TcpProxy proxy) throws Exception {
        int records = 30_000;
        Scene scene = new Scene(tracklight, "outage", 7, records, Scene.fileToFile(""));
        Path track = scene.folder.resolve("track.csv");
        List<String> lines = Files.readAllLines(track);
        Files.write(track, lines.subList(0, records / 3));

        Command run = scene.start("STATE=" + url, "INTERVAL=100");
        run.awaitThat(running -> Scene.hasReached(scene.out(), records / 3 - 1000));
        int saidBefore = run.err().length();
        proxy.cut();
        Files.write(track, lines.subList(records / 3, 2 * records / 3), StandardOpenOption.APPEND);
        run.awaitThat(running -> running.err().indexOf(url, saidBefore) > 0);
        proxy.restore();
        run.awaitThat(running -> Scene.hasReached(scene.out(), 2 * records / 3 - 1000))
                .signal("TERM")
                .exitsWith(0);
        assertThat(run.err()).doesNotContain("Exception");

        Files.write(track, lines.subList(2 * records / 3, lines.size()), StandardOpenOption.APPEND);
        assertThat(scene.start("--once", "STATE=" + url).exitsWith(0).err()).contains("resuming from checkpoint");
        scene.verdict().assertKept();
    }

    private static int lastStepOf(List<String> output) {
        return Integer.parseInt(output.get(output.size() - 1).replaceFirst(".*\"step\":(\\d+),.*", "$1"));
    }
}
