package io.tracklight.plugins.video;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.data.Source;
import io.tracklight.node.Intake;
import io.tracklight.node.MessageDecoder;
import io.tracklight.node.Reading;
import io.tracklight.node.Rejects;
import io.tracklight.node.StoredVersion;
import io.tracklight.node.StreamDecoder;
import io.tracklight.plugins.video.JpegScanner.Image;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes one record of each frame: the camera, the moment and the image. */
record FrameReading(String camera, Schema schema) implements Reading {
    private static final int VERSION = 1;

    static FrameReading ofStream(String camera) {
        return new FrameReading(
                camera, fields(new Field("time", FieldType.DATETIME)).withRole(Role.TIME, 1));
    }

    static FrameReading ofFile(String camera) {
        return new FrameReading(camera, fields(new Field("offset", FieldType.DOUBLE)));
    }

    private static Schema fields(Field moment) {
        return Schema.of(new Field("camera", FieldType.TEXT), moment, new Field("frame", FieldType.LONGBINARY))
                .withRole(Role.ID, 0);
    }

    /** A live frame as it goes into the journal. */
    static Bytes message(Image image, long epochMillis) {
        Bytes message = new Bytes(image.bytes().length + 32);
        message.appendInt(VERSION);
        message.appendLong(epochMillis);
        message.append((byte) (image.whole() ? 1 : 0));
        message.appendBlock(image.bytes());
        return message;
    }

    @Override
    public MessageDecoder messages() {
        return (source, place, bytes, from, length, intake) -> {
            BytesReader in = StoredVersion.check(new BytesReader(bytes, from, length), VERSION, "video frame");
            long micros = in.readLong() * 1000;
            boolean whole = in.readByte() != 0;
            take(source, place, micros, new Image(in.readBlock(), whole), intake);
        };
    }

    void take(Source source, long place, Number moment, Image image, Intake intake) {
        byte[] jpeg = image.bytes();
        if (!image.whole()) {
            String detail = "the JPEG image is cut short, or over " + (JpegScanner.MOST_BYTES >> 20) + " MB";
            intake.reject(source, place, 0, jpeg, 0, jpeg.length, "unreadable frame", detail);
            return;
        }
        intake.column(0).setValue(intake.row(), camera);
        intake.column(1).setValue(intake.row(), moment);
        intake.column(2).setValue(intake.row(), jpeg);
        intake.accept(source, place, 0, jpeg, 0, jpeg.length);
    }

    @Override
    public List<FieldType> decodedTypes() {
        return schema.fields().stream().map(Field::type).toList();
    }

    @Override
    public Batch complete(Batch decoded, Rejects rejects) {
        return decoded;
    }

    @Override
    public StreamDecoder stream(Source source, byte @Nullable [] saved) {
        throw new UnsupportedOperationException("frames are journalled whole");
    }
}
