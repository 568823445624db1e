package io.gpuusher.availability;

/** A cause, in words that name no other tenant. */
public record Reason(Cause cause, String message) {}
