package io.tracklight.plugins.s3;

import io.tracklight.node.Causes;
import io.tracklight.store.Location;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseBytes;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Error;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The objects under one folder of a bucket, by relative names. Every failure is an IOException of one line. */
final class Bucket {
    private static final int MOST_KEYS_PER_DELETE = 1000;
    private static final int RANGE_NOT_SATISFIABLE = 416;

    record Item(String name, long size, Instant modified, String tag) {}

    /** How many bytes a read brought, and of which version of the object. */
    record Part(int count, @Nullable String tag) {}

    record Content(byte[] bytes, Map<String, String> metadata) {}

    @FunctionalInterface
    private interface Call<T> {
        T on(S3Client s3) throws IOException;
    }

    private final Location root;
    private final String bucket;
    private final String prefix;
    private @Nullable S3Client client;

    Bucket(Location root) {
        this.root = root;
        this.bucket = root.authority();
        this.prefix = root.path().isEmpty() ? "" : root.path() + "/";
    }

    /** The objects whose names start so; without {@code deep}, only those with no slash after that start. */
    List<Item> list(String start, boolean deep) throws IOException {
        return call(start, s3 -> s3
                .listObjectsV2Paginator(
                        list -> list.bucket(bucket).prefix(prefix + start).delimiter(deep ? null : "/"))
                .contents()
                .stream()
                .map(object -> new Item(
                        object.key().substring(prefix.length()), object.size(), object.lastModified(), object.eTag()))
                .toList());
    }

    /** Whether any object is under this folder, however deep. */
    boolean holdsObjects() throws IOException {
        return firstKeyFrom(prefix).isPresent();
    }

    /** Whether this folder's name is all of some object's. */
    boolean isObject() throws IOException {
        return firstKeyFrom(root.path()).filter(root.path()::equals).isPresent();
    }

    private Optional<String> firstKeyFrom(String start) throws IOException {
        return call(
                        "",
                        s3 -> s3.listObjectsV2(
                                list -> list.bucket(bucket).prefix(start).maxKeys(1)))
                .contents()
                .stream()
                .map(S3Object::key)
                .findFirst();
    }

    Item head(String name) throws IOException {
        HeadObjectResponse found =
                call(name, s3 -> s3.headObject(head -> head.bucket(bucket).key(prefix + name)));
        return new Item(name, found.contentLength(), found.lastModified(), found.eTag());
    }

    Content get(String name) throws IOException {
        ResponseBytes<GetObjectResponse> found =
                call(name, s3 -> s3.getObjectAsBytes(get -> get.bucket(bucket).key(prefix + name)));
        return new Content(found.asByteArrayUnsafe(), found.response().metadata());
    }

    /** Fills the array from {@code at} on with the object from that offset on, as far as it reaches. */
    Part read(String name, long offset, byte[] into, int at) throws IOException {
        String range = "bytes=" + offset + "-" + (offset + into.length - at - 1);
        return call(name, s3 -> {
            try {
                return s3.getObject(
                        get -> get.bucket(bucket).key(prefix + name).range(range),
                        (response, body) ->
                                new Part(readAll(body, response.contentLength(), into, at), response.eTag()));
            } catch (S3Exception e) {
                if (e.statusCode() == RANGE_NOT_SATISFIABLE) {
                    return new Part(0, null);
                }
                throw e;
            }
        });
    }

    private static int readAll(InputStream body, long length, byte[] into, int at) throws IOException {
        int count = body.readNBytes(into, at, into.length - at);
        if (count != length) {
            throw new IOException("the answer was cut short");
        }
        return count;
    }

    /** With {@code onlyIfNew}, throws {@link FileAlreadyExistsException} where there is such an object. */
    void put(String name, byte[] content, Map<String, String> metadata, boolean onlyIfNew) throws IOException {
        PutObjectRequest request = PutObjectRequest.builder()
                .bucket(bucket)
                .key(prefix + name)
                .metadata(metadata)
                .ifNoneMatch(onlyIfNew ? "*" : null)
                .build();
        RequestBody body = RequestBody.fromContentProvider(
                () -> new ByteArrayInputStream(content), content.length, "application/octet-stream");
        call(name, s3 -> s3.putObject(request, body));
    }

    void copy(String name, String newName) throws IOException {
        call(
                name,
                s3 -> s3.copyObject(copy -> copy.sourceBucket(bucket)
                        .sourceKey(prefix + name)
                        .destinationBucket(bucket)
                        .destinationKey(prefix + newName)));
    }

    void delete(List<String> names) throws IOException {
        for (int from = 0; from < names.size(); from += MOST_KEYS_PER_DELETE) {
            List<ObjectIdentifier> keys =
                    names.subList(from, Math.min(names.size(), from + MOST_KEYS_PER_DELETE)).stream()
                            .map(name -> ObjectIdentifier.builder()
                                    .key(prefix + name)
                                    .build())
                            .toList();
            List<S3Error> errors = call(names.get(from), s3 -> s3.deleteObjects(delete -> delete.bucket(bucket)
                            .delete(objects -> objects.objects(keys).quiet(true)))
                    .errors());
            if (!errors.isEmpty()) {
                throw new IOException("cannot remove " + errors.get(0).key() + " from the bucket " + bucket + ": "
                        + errors.get(0).message());
            }
        }
    }

    private <T> T call(String name, Call<T> call) throws IOException {
        try {
            return call.on(client());
        } catch (S3Exception e) {
            throw refusal(root.resolve(name).toString(), e);
        } catch (IOException | SdkException | UncheckedIOException | IllegalArgumentException e) {
            Throwable cause = e;
            while (!(cause instanceof IOException) && cause.getCause() != null) {
                cause = Objects.requireNonNull(cause.getCause());
            }
            String words = cause instanceof XMLStreamException
                    ? "the answer was cut short, or is not in S3's XML"
                    : (e instanceof SdkException ? "cannot reach the service: " : "") + Causes.of(cause);
            throw new IOException(root.resolve(name) + ": " + firstLine(words), e);
        }
    }

    private synchronized S3Client client() throws IOException {
        if (client == null) {
            client = Account.connect();
        }
        return client;
    }

    private IOException refusal(String place, S3Exception answer) {
        String code = Objects.toString(answer.awsErrorDetails().errorCode(), "");
        if (code.equals("NoSuchBucket")) {
            // Not an absent file, which would pass for a first run.
            return new FileSystemException(place + ": there is no bucket " + bucket);
        }
        return switch (answer.statusCode()) {
            case 404 -> new NoSuchFileException(place);
            case 412 -> new FileAlreadyExistsException(place);
            case 401, 403 -> new AccessDeniedException(code.isEmpty() ? place : place + " (" + firstLine(code) + ")");
            default ->
                new IOException(
                        place + ": the service answered "
                                + firstLine(answer.statusCode() + " " + code + " "
                                        + Objects.toString(
                                                answer.awsErrorDetails().errorMessage(), "")),
                        answer);
        };
    }

    private static String firstLine(String text) {
        return text.lines().findFirst().orElse("").strip();
    }
}
