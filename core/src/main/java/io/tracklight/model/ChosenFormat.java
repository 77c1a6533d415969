package io.tracklight.model;

import io.tracklight.node.FormatType;

/** A receiver's {@code reader} or a sender's {@code formatter}. */
public record ChosenFormat(FormatType type, Settings settings) {}
