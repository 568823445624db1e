package io.gpuusher.cluster.dra;

import io.gpuusher.cluster.node.LabelMap;
import io.gpuusher.input.Field;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.device.DeviceRequest;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Taint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One device of a ResourceSlice.
 *
 * @param facts {@code type:text} by {@code attributes/domain/name} or {@code capacity/domain/name}
 * @param shareable whether several requests may have it at once
 * @param overlaps whether it is a partition, which can rule out others
 * @param placedAlone whether a node selector of its own may keep a claim from it
 * @param rationed whether a policy rounds or bounds what a request may take of it
 * @param taints those that keep a request from it
 */
record Device(
        String driver,
        Map<String, String> facts,
        boolean shareable,
        boolean overlaps,
        boolean placedAlone,
        boolean rationed,
        List<Taint> taints) {
    private static final List<String> MODEL_NAMES = List.of("profile", "productName", "model", "product");

    static Device read(Field entry, String driver, boolean placedOneByOne) {
        // Before v1beta2, all but the name is one level down.
        Field device = entry.get("basic").or(entry);
        Map<String, String> facts = new HashMap<>();
        for (Field attribute : device.get("attributes").members()) {
            attribute
                    .members()
                    .forEach(value -> facts.put(
                            key("attributes", attribute.key(), driver),
                            value.key() + ":"
                                    + (value.node().isContainer() ? value.node().toString() : value.text())));
        }
        device.get("capacity")
                .members()
                .forEach(amount -> facts.put(
                        key("capacity", amount.key(), driver),
                        "quantity:" + amount.get("value").text()));
        return new Device(
                        driver,
                        new LabelMap(facts),
                        device.get("allowMultipleAllocations").flag(),
                        device.get("consumesCounters").isPresent(),
                        placedOneByOne,
                        device.get("capacity").members().stream()
                                .anyMatch(amount -> amount.get("requestPolicy").isPresent()),
                        List.of())
                .tainted(device.get("taints").map(Device::taint));
    }

    static Taint taint(Field taint) {
        return new Taint(
                taint.get("key").text(),
                taint.get("value").text(),
                taint.get("effect").text());
    }

    /** NVIDIA's own taints are about health, and pass. */
    Device tainted(List<Taint> more) {
        List<Taint> all = Stream.concat(
                        taints.stream(),
                        more.stream()
                                .filter(taint -> taint.blocks() && !taint.key().startsWith("gpu.nvidia.com/")))
                .toList();
        return all.size() == taints.size()
                ? this
                : new Device(driver, facts, shareable, overlaps, placedAlone, rationed, all);
    }

    /** Whether a request that selects it can have it. A taint may be lifted, so it is only doubt. */
    Answer serves(DeviceRequest.Option option) {
        for (Map.Entry<String, Long> asked : option.capacity().entrySet()) {
            if (Quantity.parse(text(facts.getOrDefault(key("capacity", asked.getKey(), driver), "")))
                            .orElse(0)
                    < asked.getValue()) {
                return Answer.NO;
            }
        }
        boolean tolerated = taints.stream().allMatch(taint -> taint.isToleratedBy(option.tolerations()));
        return !tolerated || placedAlone || (rationed && !option.capacity().isEmpty()) ? Answer.MAYBE : Answer.YES;
    }

    private static String key(String section, String name, String driver) {
        return section + "/" + (name.contains("/") ? name : driver + "/" + name);
    }

    Optional<String> attribute(String name) {
        return Optional.ofNullable(facts.get(key("attributes", name, driver)));
    }

    /** With only the facts that are read, so that devices which differ in nothing else are equal. */
    Device as(Reads reads) {
        return reads.everything()
                ? this
                : new Device(
                        driver,
                        facts.keySet().stream()
                                .filter(key -> reads.names().contains(key.substring(key.lastIndexOf('/') + 1)))
                                .collect(Collectors.toUnmodifiableMap(key -> key, key -> facts.getOrDefault(key, ""))),
                        shareable,
                        overlaps,
                        placedAlone,
                        rationed,
                        taints);
    }

    /** Its model and its memory, for messages. */
    String describe() {
        return Text.name(model()
                + Optional.ofNullable(facts.get(key("capacity", "memory", driver)))
                        .map(memory -> " (" + text(memory) + ")")
                        .orElse(""));
    }

    static String type(String fact) {
        return fact.substring(0, fact.indexOf(':'));
    }

    static String text(String fact) {
        return fact.substring(fact.indexOf(':') + 1);
    }

    /** Its driver, if no attribute names a model. */
    String model() {
        return MODEL_NAMES.stream()
                .flatMap(name -> attribute(name).stream())
                .map(Device::text)
                .findFirst()
                .orElse(driver)
                .intern();
    }
}
