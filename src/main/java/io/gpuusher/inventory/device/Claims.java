package io.gpuusher.inventory.device;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Pod;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What DRA adds to the inventory.
 *
 * @param classes the names of the DeviceClasses, sorted
 * @param byReference claims and claim templates, by {@code Kind/namespace/name}
 * @param fits of the claims for accelerators that have been evaluated
 * @param devices the nodes by what they have, in words
 */
public record Claims(
        List<String> classes,
        Map<String, DeviceClaim> byReference,
        Map<DeviceClaim, ClaimFit> fits,
        Map<String, CandidateSet> devices) {
    /** One of a pod's claims. */
    public record Named(String name, DeviceClaim claim) {}

    /** The pod's claims that we have seen. */
    public List<Named> of(Pod pod) {
        return references(pod).stream()
                .flatMap(reference -> Stream.ofNullable(byReference.get(reference))
                        .map(claim -> new Named(DeviceClaim.nameIn(reference), claim)))
                .toList();
    }

    /** The references to those that we have not. */
    public List<String> unseen(Pod pod) {
        return pod.deviceClaims().stream()
                .filter(reference -> !byReference.containsKey(reference))
                .distinct()
                .toList();
    }

    /** A template makes a new claim each time that it is named, while a claim is the same each time. */
    public static List<String> references(Pod pod) {
        Set<String> shared = new HashSet<>();
        return pod.deviceClaims().stream()
                .filter(each -> each.startsWith(DeviceClaim.TEMPLATE) || shared.add(each))
                .toList();
    }

    /** With an alternative that is no accelerator, the pod can do without one. */
    public static Predicate<DeviceRequest> forAccelerators(Vocabulary vocabulary) {
        return request ->
                !request.options().isEmpty() && request.resources().stream().allMatch(vocabulary::isAccelerator);
    }

    /** Whether there are devices to find for it, of which some are accelerators. */
    public static boolean isJudged(DeviceClaim claim, Vocabulary vocabulary) {
        return !claim.allocated() && claim.requests().stream().anyMatch(forAccelerators(vocabulary));
    }
}
