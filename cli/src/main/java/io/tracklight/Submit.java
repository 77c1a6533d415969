package io.tracklight;

import io.tracklight.cli.Main;

/** {@code storm jar FILE.jar io.tracklight.Submit [NAME] [options]} submits the model in that jar. */
public final class Submit {
    private Submit() {}

    public static void main(String[] arguments) {
        Main.submitOwnPackage(arguments);
    }
}
