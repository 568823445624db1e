package io.gpuusher.availability;

import io.gpuusher.input.Field;
import io.gpuusher.inventory.device.Allocator;
import io.gpuusher.inventory.device.ClaimFit;
import io.gpuusher.inventory.device.ClaimView;
import io.gpuusher.inventory.device.Claims;
import io.gpuusher.inventory.device.DeviceClaim;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Term;
import io.gpuusher.usage.NodeUsage;
import io.gpuusher.usage.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A pod's device claims, against the devices that are not allocated yet. */
final class Devices {
    private final Waiter waiter;
    private final List<ClaimFit> unallocated = new ArrayList<>();
    private final List<List<Term>> allocatedOn = new ArrayList<>();
    private boolean allJudged = true;

    Devices(Waiter waiter, Usage usage) {
        this.waiter = waiter;
        Claims claims = waiter.inventory().claims();
        String namespace = waiter.pod().namespace();
        for (Field entry : waiter.spec().get("resourceClaims").items()) {
            String made = waiter.stored().get("status", "resourceClaimStatuses").items().stream()
                    .filter(status ->
                            status.get("name").text().equals(entry.get("name").text()))
                    .map(status -> status.get("resourceClaimName").text())
                    .findFirst()
                    .orElse("");
            String name = entry.get("resourceClaimName").text(made);
            List<Term> nodes = usage.allocatedOn().get(namespace + "/" + name);
            Field template = entry.get("resourceClaimTemplateName");
            DeviceClaim claim = claims.byReference()
                    .get(
                            template.isPresent()
                                    ? DeviceClaim.TEMPLATE + namespace + "/" + template.text()
                                    : "ResourceClaim/" + namespace + "/" + name);
            ClaimFit fit = claim == null ? null : claims.fits().get(claim);
            if (nodes != null) {
                allocatedOn.add(nodes);
            } else if (fit != null) {
                unallocated.add(fit);
            } else {
                allJudged = false;
            }
        }
        allJudged &= waiter.pod().deviceClaims().isEmpty() || !usage.unknown().contains("ResourceClaim");
    }

    /** The nodes that can use the claims which are allocated already. */
    CandidateSet reachable(CandidateSet among) {
        return allocatedOn.stream()
                .filter(terms -> !terms.isEmpty())
                .map(waiter.inventory().index()::matchAny)
                .reduce(among, CandidateSet::and);
    }

    boolean areWanted() {
        return !unallocated.isEmpty();
    }

    /** The fewest devices that would do. */
    long needed() {
        return unallocated.stream()
                .flatMap(fit -> fit.views().keySet().stream().limit(1))
                .flatMap(view -> view.claim().requests().stream())
                .mapToLong(request -> request.options().stream()
                        .mapToLong(option -> Math.max(1, option.count()))
                        .min()
                        .orElse(0))
                .sum();
    }

    /** How many of a node's devices suit some request, and are not allocated. */
    long free(int position, NodeUsage node) {
        List<ClaimView> views = views(position);
        return IntStream.range(0, node.devices().size())
                .filter(at -> !node.isTaken(node.devices().get(at))
                        && views.stream()
                                .anyMatch(view -> at < view.devices().size()
                                        && view.devices().get(at).options().contains(Answer.YES)))
                .count();
    }

    /** Whether the scheduler could allocate all the claims on this node now. */
    Answer fit(int position, NodeUsage node) {
        List<ClaimView> views = views(position);
        if (views.size() < unallocated.size()) {
            return node.devices().isEmpty() ? Answer.NO : Answer.MAYBE;
        }
        Answer answer = views.isEmpty()
                ? Answer.YES
                : Allocator.answer(
                        views.stream()
                                .map(view -> view.withTaken(
                                        at -> at >= node.devices().size()
                                                || node.isTaken(node.devices().get(at))))
                                .toList(),
                        request -> true);
        return answer == Answer.YES && !allJudged ? Answer.MAYBE : answer;
    }

    private List<ClaimView> views(int position) {
        return unallocated.stream()
                .flatMap(fit -> fit.views().entrySet().stream()
                        .filter(view -> view.getValue().answer(position) != Answer.NO)
                        .map(Map.Entry::getKey))
                .toList();
    }
}
