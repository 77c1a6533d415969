package io.tracklight.benchmarks.connectors;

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
        private final Server<MiniHdfs> server = new Server<>(MiniHdfs::new);

        Hdfs() {
            super("hdfs-in", "TextFileReceiver", 24_000_000);
        }

        @Override
        Stage stage(Positions positions, Path folder) throws Exception {
            String url = server.beside(folder).url("in-" + positions.count());
            try (FileSystem files = connect(url);
                    OutputStream out = files.create(fileIn(url), true)) {
                positions.writeTo(out);
            }
            return Stage.lasting(url);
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
        Server<?> server() {
            return server;
        }
    }

    /** One large object in SeaweedFS. An address is {@code PORT/PREFIX}. */
    static final class S3 extends Row {
        private final Server<SeaweedFs> server = new Server<>(SeaweedFs::new);
        private final Map<String, String> environment = new HashMap<>(Map.of(PLUGINS, "s3"));

        S3() {
            super("s3-in", "TextFileReceiver", 8_000_000);
        }

        @Override
        Stage stage(Positions positions, Path folder) throws Exception {
            if (!SeaweedFs.isInstalled()) {
                throw new IOException("SeaweedFS's weed is not on the PATH; .ci/run shows how to install it");
            }
            environment.putAll(server.beside(folder).environment());
            String address = server.beside(folder).port() + "/in-" + positions.count();
            try (S3Client s3 = connect(address)) {
                s3.putObject(
                        put -> put.bucket(SeaweedFs.BUCKET).key(key(address)),
                        RequestBody.fromFile(Runs.input(positions, folder)));
            }
            return Stage.lasting(address);
        }

        private static String prefix(String address) {
            return address.substring(address.indexOf('/') + 1);
        }

        private static String key(String address) {
            return prefix(address) + "/positions.csv";
        }

        private static S3Client connect(String address) {
            return S3Client.builder()
                    .endpointOverride(URI.create("http://127.0.0.1:" + address.substring(0, address.indexOf('/'))))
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
            return environment;
        }

        @Override
        String keys(String address) {
            return "'directoryPath': 's3://" + SeaweedFs.BUCKET + "/" + prefix(address) + "'";
        }

        @Override
        long bareLoop(String address, Positions positions) throws IOException {
            try (S3Client s3 = connect(address);
                    InputStream in =
                            s3.getObject(get -> get.bucket(SeaweedFs.BUCKET).key(key(address)))) {
                return Positions.countLines(in);
            }
        }

        @Override
        Server<?> server() {
            return server;
        }
    }

    /** Files of a thousand records, each deleted once it is on disk elsewhere. */
    static final class Camel extends Row {
        Camel() {
            super("camel-in", "CamelReceiver", 6_000_000);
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
            SequenceEncoder video = SequenceEncoder.create25Fps(file);
            Picture picture = Picture.create(160, 128, ColorSpace.RGB);
            for (int frame = 0; frame < positions.count(); frame++) {
                int row = frame % 128 * 160 * 3;
                Arrays.fill(picture.getPlaneData(0), row, row + 160 * 3, (byte) (frame * 7));
                video.encodeNativeFrame(picture);
            }
            video.finish();
            return Stage.lasting(file.toString());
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
