package io.tracklight.studio.live;

import java.io.IOException;
import java.io.OutputStream;

/** Writes JSON with a long array in it, and holds only a little of it at a time. For one thread. */
public final class JsonStream {
    private static final int CHUNK_BYTES = 32 << 10;

    private final OutputStream out;
    private final JsonText text = new JsonText();

    public JsonStream(OutputStream out) {
        this.out = out;
    }

    public JsonText text() {
        return text;
    }

    /** Where the array's next item goes. */
    public JsonText item() throws IOException {
        if (text.next().bytes().size() >= CHUNK_BYTES) {
            end();
        }
        return text;
    }

    /** Writes what is left. */
    public void end() throws IOException {
        out.write(text.bytes().array(), 0, text.bytes().size());
        text.bytes().resize(0);
    }
}
