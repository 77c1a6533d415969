package io.tracklight.node;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Puts exceptions into words for users. */
public final class Causes {
    private Causes() {}

    /** The message, completed for the JDK's exceptions that give only a name. */
    public static String of(Throwable failure) {
        String message = failure.getMessage();
        if (failure instanceof UncheckedIOException unchecked) {
            return of(requireNonNull(unchecked.getCause()));
        } else if (failure instanceof NoSuchFileException) {
            return message + " does not exist";
        } else if (failure instanceof AccessDeniedException) {
            return message + ": permission denied";
        } else if (failure instanceof NotDirectoryException || failure instanceof FileAlreadyExistsException) {
            return message + " is in the way, or is not a folder";
        } else if (failure instanceof UnknownHostException) {
            return "unknown host " + message;
        }
        return message == null || message.isBlank() ? failure.getClass().getSimpleName() : message;
    }
}
