package io.gpuusher.availability;

import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.device.Claims;
import io.gpuusher.inventory.device.DeviceClaim;
import io.gpuusher.inventory.device.DeviceRequest;
import io.gpuusher.model.Pod;
import io.gpuusher.usage.Usage;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code missing-object}: the pod names a claim, a class or a scheduler that does not exist. */
final class MissingObjects {
    private MissingObjects() {}

    static Optional<Reason> of(Waiter waiter, Usage usage) {
        List<String> missing = Stream.of(
                        volumeClaims(waiter, usage), deviceObjects(waiter, usage), priorityClass(waiter, usage))
                .flatMap(each -> each)
                .distinct()
                .toList();
        return missing.isEmpty()
                ? scheduler(waiter, usage)
                : Optional.of(Cause.MISSING_OBJECT.because(Text.list(missing, 3)
                        + (missing.size() == 1 ? " does" : " do") + " not exist. Create it, or correct the name."));
    }

    private static Stream<String> volumeClaims(Waiter waiter, Usage usage) {
        String namespace = waiter.pod().namespace();
        return waiter.pod().volumes().stream()
                .map(Pod.Volume::claim)
                .filter(claim -> !claim.isEmpty()
                        && usage.lacks("PersistentVolumeClaim", namespace + "/" + claim)
                        && waiter.inventory()
                                .whyLeftOut("PersistentVolumeClaim/" + namespace + "/" + claim)
                                .isEmpty())
                .map(claim -> "PersistentVolumeClaim " + Text.name(claim));
    }

    private static Stream<String> deviceObjects(Waiter waiter, Usage usage) {
        Claims claims = waiter.inventory().claims();
        Stream<String> unseen = claims.unseen(waiter.pod()).stream()
                .filter(reference -> waiter.inventory().whyLeftOut(reference).isEmpty())
                .map(reference -> reference.substring(0, reference.indexOf('/')) + " " + DeviceClaim.nameIn(reference));
        Stream<String> classes = claims.of(waiter.pod()).stream()
                .flatMap(each -> each.claim().options().stream())
                .map(DeviceRequest.Option::deviceClass)
                .filter(name -> !claims.classes().contains(name))
                .map(name -> "DeviceClass " + Text.name(name));
        return Stream.concat(unseen, classes)
                .filter(object -> !usage.unknown().contains(object.substring(0, object.indexOf(' '))));
    }

    /** The API server looks the class up when a pod is made, so only a pod that is still to be made can lack it. */
    private static Stream<String> priorityClass(Waiter waiter, Usage usage) {
        return Stream.of(waiter.spec().get("priorityClassName").text())
                .filter(name -> !waiter.exists()
                        && !name.isEmpty()
                        && !name.startsWith("system-")
                        && usage.lacks("PriorityClass", name))
                .map(name -> "PriorityClass " + Text.name(name));
    }

    /** A scheduler is no object. It shows only by the pods that it places, or says that it cannot. */
    private static Optional<Reason> scheduler(Waiter waiter, Usage usage) {
        String name = waiter.pod().scheduling().schedulerName();
        boolean unheard = waiter.exists()
                && !name.equals("default-scheduler")
                && !ApiTypes.condition(waiter.stored(), "PodScheduled").isPresent()
                && waiter.spec().get("schedulingGates").items().isEmpty()
                && usage.knowsPods()
                && usage.everyPod()
                        .noneMatch(pod ->
                                pod.scheduler().equals(name) && !pod.node().isEmpty());
        return unheard
                ? Optional.of(
                        Cause.MISSING_OBJECT.because(
                                "No scheduler named " + Text.name(name)
                                        + " has answered for it, or placed any pod. Correct spec.schedulerName, or install that scheduler."))
                : Optional.empty();
    }
}
