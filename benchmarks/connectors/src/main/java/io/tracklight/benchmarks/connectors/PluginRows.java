package io.tracklight.benchmarks.connectors;

import static java.util.Objects.requireNonNull;

import io.tracklight.testkit.storage.MiniHdfs;
import io.tracklight.testkit.storage.SeaweedFs;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import javax.imageio.ImageIO;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.jcodec.api.FrameGrab;
import org.jcodec.api.SequenceEncoder;
import org.jcodec.common.io.NIOUtils;
import org.jcodec.common.model.ColorSpace;
import org.jcodec.common.model.Picture;
import org.jcodec.scale.AWTUtil;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** The receivers of the shipped plug-ins. */
final class PluginRows {
    private static final String PLUGINS = "TRACKLIGHT_PLUGINS";

    private PluginRows() {}

    /** One large file in a mini-cluster. */
    static final class Hdfs extends Row {
        private @Nullable MiniHdfs server;

        Hdfs() {
            super("hdfs-in", "TextFileReceiver", 8_000_000);
        }

        @Override
        Stage stage(Positions positions, Path folder) throws IOException {
            server = server == null ? new MiniHdfs(folder) : server;
            String url = server.url("in");
            try (FileSystem files = connect(url);
                    OutputStream out = files.create(fileIn(url), true)) {
                positions.writeTo(out);
            }
            return new Stage(url);
        }

        private static FileSystem connect(String url) throws IOException {
            return FileSystem.newInstance(URI.create(url), new Configuration());
        }

        private static org.apache.hadoop.fs.Path fileIn(String url) {
            return new org.apache.hadoop.fs.Path(url, "positions.csv");
        }

        @Override
        Map<String, String> environment() {
            return Map.of(PLUGINS, "hdfs", "HADOOP_CONF_DIR", "");
        }

        @Override
        String keys(String url) {
            return "'directoryPath': '" + url + "'";
        }

        @Override
        long bareLoop(String url, Positions positions) throws IOException {
            try (FileSystem files = connect(url);
                    InputStream in = files.open(fileIn(url))) {
                return Positions.countLines(in);
            }
        }

        @Override
        public void close() {
            if (server != null) {
                server.close();
            }
        }
    }

    /** One large object in SeaweedFS. */
    static final class S3 extends Row {
        private static final String KEY = "in/positions.csv";

        private @Nullable SeaweedFs server;

        S3() {
            super("s3-in", "TextFileReceiver", 8_000_000);
        }

        @Override
        Stage stage(Positions positions, Path folder) throws IOException {
            if (!SeaweedFs.isInstalled()) {
                throw new IOException("SeaweedFS's weed is not on the PATH");
            }
            server = server == null ? new SeaweedFs(folder) : server;
            String port = String.valueOf(server.port());
            Path file = folder.resolve("positions.csv");
            try (OutputStream out = Files.newOutputStream(file)) {
                positions.writeTo(out);
            }
            try (S3Client s3 = connect(port)) {
                s3.putObject(put -> put.bucket(SeaweedFs.BUCKET).key(KEY), RequestBody.fromFile(file));
            }
            Files.delete(file);
            return new Stage(port);
        }

        private static S3Client connect(String port) {
            return S3Client.builder()
                    .endpointOverride(URI.create("http://127.0.0.1:" + port))
                    .forcePathStyle(true)
                    .region(Region.US_EAST_1)
                    .defaultsMode(DefaultsMode.STANDARD)
                    .credentialsProvider(() -> AwsBasicCredentials.create(SeaweedFs.ACCESS_KEY, SeaweedFs.SECRET_KEY))
                    .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                    .httpClientBuilder(UrlConnectionHttpClient.builder())
                    .build();
        }

        @Override
        Map<String, String> environment() {
            Map<String, String> variables = new HashMap<>(requireNonNull(server).environment());
            variables.put(PLUGINS, "s3");
            return variables;
        }

        @Override
        String keys(String port) {
            return "'directoryPath': 's3://" + SeaweedFs.BUCKET + "/in'";
        }

        @Override
        long bareLoop(String port, Positions positions) throws IOException {
            try (S3Client s3 = connect(port);
                    InputStream in =
                            s3.getObject(get -> get.bucket(SeaweedFs.BUCKET).key(KEY))) {
                return Positions.countLines(in);
            }
        }

        @Override
        public void close() throws IOException {
            if (server != null) {
                server.close();
            }
        }
    }

    /** Files of a thousand records, each deleted once it is on disk elsewhere. */
    static final class Camel extends Row {
        Camel() {
            super("camel-in", "CamelReceiver", 3_000_000);
        }

        @Override
        Stage stage(Positions positions, Path folder) throws IOException {
            Path inbox = Files.createTempDirectory(folder, "inbox");
            byte[] body = Positions.body(Positions.OBJECTS);
            for (int file = 0; file < positions.count() / Positions.OBJECTS; file++) {
                Files.write(inbox.resolve(file + ".csv"), body);
            }
            return new Stage("file:" + inbox + "?delete=true&initialDelay=0");
        }

        @Override
        Map<String, String> environment() {
            return Map.of(PLUGINS, "camel");
        }

        @Override
        String keys(String uri) {
            return "'uri': '" + uri + "'";
        }

        @Override
        long bareLoop(String uri, Positions positions) throws Exception {
            CountDownLatch files = new CountDownLatch(positions.count() / Positions.OBJECTS);
            AtomicLong lines = new AtomicLong();
            try (FileOutputStream log = new FileOutputStream("bodies");
                    DefaultCamelContext camel = new DefaultCamelContext()) {
                RouteBuilder.addRoutes(camel, routes -> routes.from(uri).process(exchange -> {
                    byte[] body = exchange.getMessage().getMandatoryBody(byte[].class);
                    log.write(body);
                    log.getFD().sync();
                    lines.addAndGet(Positions.countLines(new ByteArrayInputStream(body)));
                    files.countDown();
                }));
                camel.start();
                files.await();
            }
            return lines.get();
        }
    }

    /** A record is one frame of 160 by 128 pixels, decoded from H.264 and made a JPEG image. */
    static final class Video extends Row {
        Video() {
            super("video-in", "VideoReceiver", 4000);
        }

        @Override
        Stage stage(Positions positions, Path folder) throws IOException {
            File file = folder.resolve(positions.count() + ".mp4").toFile();
            if (!file.exists()) {
                SequenceEncoder video = SequenceEncoder.create25Fps(file);
                Picture picture = Picture.create(160, 128, ColorSpace.RGB);
                for (int frame = 0; frame < positions.count(); frame++) {
                    int row = frame % 128 * 160 * 3;
                    Arrays.fill(picture.getPlaneData(0), row, row + 160 * 3, (byte) (frame * 7));
                    video.encodeNativeFrame(picture);
                }
                video.finish();
            }
            return new Stage(file.toString());
        }

        @Override
        Map<String, String> environment() {
            return Map.of(PLUGINS, "video");
        }

        @Override
        String keys(String file) {
            return "'filePath': '" + file + "', 'interval': 0";
        }

        @Override
        long bareLoop(String file, Positions positions) throws Exception {
            ImageIO.setUseCache(false);
            FrameGrab video = FrameGrab.createFrameGrab(NIOUtils.readableChannel(new File(file)));
            long frames = 0;
            for (Picture picture; (picture = video.getNativeFrame()) != null; frames++) {
                ImageIO.write(AWTUtil.toBufferedImage(picture), "jpeg", OutputStream.nullOutputStream());
            }
            return frames;
        }
    }
}
