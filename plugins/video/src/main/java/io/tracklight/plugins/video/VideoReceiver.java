package io.tracklight.plugins.video;

import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.net.Tls;
import io.tracklight.node.PlanContext;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.Spec;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/** Declares the receiver of video frames. */
public final class VideoReceiver implements ReceiverType {
    private static final Key<String> URL = Key.optional(
                    "url", ValueType.TEXT, "A camera's MJPEG stream or JPEG snapshot, over `http://` or `https://`.")
            .asSecret();
    private static final Key<Text> FILE_PATH = Key.optional(
            "filePath",
            ValueType.PATH,
            "In place of `url`: an MP4 or MOV file of H.264, or an `.mjpeg` or `.mjpg` file.");
    private static final Key<Duration> INTERVAL = Key.withDefault(
            "interval", ValueType.DURATION, "\"1s\"", "One frame is taken from each such period; 0 takes all.");
    private static final Key<String> CAMERA =
            Key.optional("camera", ValueType.TEXT, "The value of the field `camera`. Default: the node's name.");
    private static final Key<String> USER =
            Key.optional("userName", ValueType.TEXT, "For the camera's Basic or Digest authentication.");
    private static final Key<String> PASSWORD = Key.optional("password", ValueType.VERBATIM, "That user's password.")
            .asSecret();
    private static final Key<Duration> TIMEOUT = Key.withDefault(
            "timeout", ValueType.DURATION, "\"30s\"", "A camera that is silent for this long is connected again.");
    private static final Key<Double> FRAME_RATE = Key.withDefault(
            "frameRate", ValueType.NUMBER, "25", "The frames in a second of an MJPEG file, which does not say.");
    private static final Spec SPEC = new Spec(
            "VideoReceiver",
            "receiver",
            "Takes frames from an MJPEG stream or a video file.",
            """
            Each record has three fields: `camera`, the feature ID; `time`, when a camera's frame arrived, or `offset`, \
            the seconds into a file; and `frame`, the bytes of a JPEG image, which JSON shows as base64. A frame that is \
            cut short or over 32 MB goes to the dead letters.

            A camera is connected again whenever it fails; what it filmed meanwhile is lost. Under `--once` the node \
            takes one frame. RTSP is not supported.

            A file must be whole, and is read once, at full speed: `interval` counts in the video's own time. H.264 must \
            be progressive and of 8 bits, and is decoded in Java, which for HD can be slower than the video plays.""",
            List.of(URL, FILE_PATH, INTERVAL, CAMERA, USER, PASSWORD, Tls.KEY, TIMEOUT, FRAME_RATE));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public ReceiverPlan plan(Settings settings, PlanContext context) {
        if (settings.has(URL) == settings.has(FILE_PATH)) {
            throw context.refuse(
                    settings.span(), "a VideoReceiver needs either `url` or `filePath`", "give exactly one of them");
        }
        String name = settings.find(CAMERA).orElse(context.nodeName());
        return settings.has(URL) ? planCamera(name, settings, context) : planFile(name, settings, context);
    }

    private static ReceiverPlan planFile(String name, Settings settings, PlanContext context) {
        if (settings.get(FRAME_RATE) < 0.001 || settings.get(FRAME_RATE) > 10_000) {
            throw context.refuse(
                    settings.span(FRAME_RATE), "`frameRate` must be from 0.001 to 10000", "25 and 30 are usual");
        }
        VideoFile.Clip clip = new VideoFile.Clip(
                context.livePath(settings.get(FILE_PATH)), settings.get(INTERVAL), settings.get(FRAME_RATE));
        FrameReading reading = FrameReading.ofFile(name);
        return new ReceiverPlan.Rewinding(
                reading, 1, true, (task, positions) -> new VideoFile(clip, reading, task, positions));
    }

    private static ReceiverPlan planCamera(String name, Settings settings, PlanContext context) {
        URI url = url(settings, context);
        Tls tls = Tls.of(settings, context);
        if (tls.isGiven() && !url.getScheme().equalsIgnoreCase("https")) {
            throw context.refuse(
                    settings.span(URL), "`tls` is given, but this URL does not use it", "start it with `https://`");
        }
        String[] login = Objects.toString(url.getUserInfo(), "").split(":", 2);
        CameraFeed.Camera camera = new CameraFeed.Camera(
                URI.create(url.toString().replaceFirst("//[^/?#]*@", "//")),
                tls,
                settings.find(USER).orElse(login[0].isEmpty() ? null : login[0]),
                settings.find(PASSWORD).orElse(login.length > 1 ? login[1] : ""),
                settings.get(INTERVAL),
                settings.get(TIMEOUT));
        return new ReceiverPlan.Journalled(
                FrameReading.ofStream(name), (task, inlet) -> CameraFeed.start(camera, task, inlet));
    }

    private static URI url(Settings settings, PlanContext context) {
        try {
            URI url = new URI(settings.get(URL));
            if (url.getRawAuthority() != null
                    && url.getPort() <= 0xFFFF
                    && String.valueOf(url.getScheme()).matches("(?i)https?")) {
                return url;
            }
        } catch (URISyntaxException e) {
            throw context.refuse(settings.span(URL), "`url` is not a URL: " + e.getReason(), "escape it, as in `%20`");
        }
        throw context.refuse(
                settings.span(URL),
                "`url` must be like `http://HOST/PATH`",
                "most RTSP cameras also offer MJPEG over HTTP; a file goes in `filePath`");
    }
}
