package io.tracklight.plugins.s3;

import io.tracklight.store.LeasedStore;
import io.tracklight.store.Location;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A topology's state in S3. It needs conditional writes, and listings that show a write at once. */
final class S3Store extends LeasedStore {
    private final Location root;
    private final Bucket bucket;
    private final Map<String, Upload> uploads = new ConcurrentHashMap<>();

    S3Store(Location root) {
        this.root = root;
        this.bucket = new Bucket(root);
    }

    @Override
    public Output create(String name) throws IOException {
        mayChange(name);
        bucket.put(name, new byte[0], Piece.IN_PIECES, true);
        String folder = name.substring(0, name.lastIndexOf('/') + 1);
        List<Upload> earlier = uploads.entrySet().stream()
                .filter(open -> open.getKey().startsWith(folder))
                .map(Map.Entry::getValue)
                .toList();
        Upload upload = new Upload(this, name, earlier);
        uploads.put(name, upload);
        return upload;
    }

    @Override
    public boolean keepsUnsyncedWrites() {
        return false;
    }

    void putPiece(String name, byte[] content) throws IOException {
        mayChange(name);
        bucket.put(name, content, Piece.IN_PIECES, false);
    }

    void removePieces(String file, List<String> names) throws IOException {
        mayChange(file);
        bucket.delete(names);
    }

    void forget(String name) {
        uploads.remove(name);
    }

    @Override
    public void put(String name, byte[] content, boolean durable) throws IOException {
        mayChange(name);
        bucket.put(name, content, Map.of(), false);
    }

    @Override
    public InputStream read(String name, long offset) throws IOException {
        return new Download(bucket, name, uploads.get(name), offset);
    }

    @Override
    public byte[] get(String name) throws IOException {
        Bucket.Content first = bucket.get(name);
        boolean inPieces = first.metadata().keySet().stream()
                .anyMatch(key -> Piece.IN_PIECES.containsKey(key.toLowerCase(Locale.ROOT)));
        return inPieces ? super.get(name) : first.bytes();
    }

    @Override
    public long size(String name) throws IOException {
        Upload upload = uploads.get(name);
        return upload != null
                ? upload.size()
                : Piece.of(bucket, name).stream().mapToLong(Piece::end).max().orElseThrow();
    }

    /** Goes by the objects inside, since some services go on listing a folder that has been emptied. */
    @Override
    public List<String> list(String folder) throws IOException {
        return bucket.list(folder + "/", true).stream()
                .map(item ->
                        Piece.fileOf(item.name().substring(folder.length() + 1)).split("/", 2)[0])
                .filter(name -> !name.isEmpty())
                .distinct()
                .sorted()
                .toList();
    }

    @Override
    public void delete(String name) throws IOException {
        removePieces(name, objectsOf(name));
    }

    @Override
    public void rename(String folder, String newName) throws IOException {
        mayChange(folder);
        List<String> objects = objectsOf(folder);
        for (String object : objects) {
            bucket.copy(object, newName + object.substring(folder.length()));
        }
        removePieces(folder, objects);
    }

    private List<String> objectsOf(String name) throws IOException {
        return bucket.list(name, true).stream()
                .map(Bucket.Item::name)
                .filter(object ->
                        object.startsWith(name + "/") || Piece.fileOf(object).equals(name))
                .toList();
    }

    @Override
    public String toString() {
        return root.toString();
    }
}
