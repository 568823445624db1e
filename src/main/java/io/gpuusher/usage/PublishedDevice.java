package io.gpuusher.usage;

import java.util.Set;

/**
 * A device that a DRA driver publishes.
 *
 * @param id {@code driver/pool/device}, as an allocation names it
 * @param resources the names of the accelerator classes that select it
 * @param divisible whether claims may share it, or it is a partition of something; we do not count what is left of those
 */
public record PublishedDevice(String id, Set<String> resources, String model, boolean divisible) {}
