package io.tracklight.benchmarks.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.benchmarks.workload.Input.Shape;
import java.util.SplittableRandom;

/** Seeded texts for the last column of the generated inputs that have one. */
final class Notes {
    private static final String[] ENGLISH =
            "door opened at the depot while driver waited for cargo and signal was weak near bridge".split(" ");
    private static final String[] OTHERS = "北京西站 途经长安街 车门已开 Köln Straße São Paulo Москва вокзал 東京駅 القاهرة".split(" ");

    private final byte[][] texts = new byte[1024][];
    private final SplittableRandom random = new SplittableRandom(20270102);

    Notes(Shape shape) {
        String[] words = shape == Shape.NON_ASCII ? OTHERS : ENGLISH;
        int length = shape == Shape.LONG_TEXT ? 1000 : 24;
        for (int i = 0; i < texts.length; i++) {
            StringBuilder text = new StringBuilder();
            while (text.length() < length) {
                text.append(words[random.nextInt(words.length)]).append(' ');
            }
            texts[i] = text.toString().strip().getBytes(UTF_8);
        }
    }

    byte[] next() {
        return texts[random.nextInt(texts.length)];
    }
}
