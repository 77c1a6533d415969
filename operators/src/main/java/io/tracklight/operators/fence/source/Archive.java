package io.tracklight.operators.fence.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A zip file, unpacked in memory and only up to {@code maxUnpackedSize}. Names match in any case. */
final class Archive implements Closeable {
    private final ZipFile zip;
    private final Map<String, ZipEntry> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final long limit;
    private long unpacked;

    Archive(FenceFile file) throws IOException {
        // The charset is for names that are not marked as UTF-8. This one takes any bytes.
        zip = new ZipFile(file.path().toFile(), file.find(SourceKeys.CHARSET).orElse(ISO_8859_1));
        limit = file.find(SourceKeys.MAX_UNPACKED_SIZE).orElseThrow();
        zip.stream()
                .filter(entry -> !entry.getName().startsWith("__MACOSX/"))
                .forEach(entry -> entries.put(entry.getName(), entry));
    }

    /** The paths that end so, in the archive's order. */
    List<String> names(String suffix) {
        return zip.stream()
                .map(ZipEntry::getName)
                .filter(name -> entries.containsKey(name)
                        && name.toLowerCase(Locale.ROOT).endsWith(suffix))
                .toList();
    }

    Optional<byte[]> read(String name) throws IOException {
        ZipEntry entry = entries.get(name);
        if (entry == null) {
            return Optional.empty();
        }
        long size = entry.getSize();
        if (size > limit - unpacked) {
            throw new FenceFileException(
                    "it unpacks to more than " + limit + " bytes",
                    "raise `maxUnpackedSize` beside `server`, or unpack the file yourself");
        }
        unpacked += size;
        try (InputStream in = zip.getInputStream(entry)) {
            byte[] bytes = in.readNBytes(FenceFile.checkedSize(size));
            CRC32 checksum = new CRC32();
            checksum.update(bytes);
            if (checksum.getValue() != entry.getCrc()) {
                throw FenceFileException.damaged("`" + name + "` in it does not match its checksum");
            }
            return Optional.of(bytes);
        }
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
