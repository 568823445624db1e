package io.gpuusher.cluster;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Field;
import io.gpuusher.input.Interner;
import io.gpuusher.inventory.Storage;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Term;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** Where volumes, claims and storage classes confine the pods that use them. */
final class Volumes {
    /** CSI migration translates the zone keys of these plugins, so any spelling of a zone may be the one that counts. */
    private static final List<String> IN_TREE =
            List.of("gcePersistentDisk", "awsElasticBlockStore", "azureDisk", "cinder", "vsphereVolume");

    /** Where it is set, this outranks storageClassName. */
    private static final String BETA = "metadata(annotations(" + ApiTypes.BETA_STORAGE_CLASS + ")) ";

    /** The labels that the scheduler holds a volume to, the standard one of each pair first. */
    private static final List<String> TOPOLOGY = List.of(
            Vocabulary.ZONE,
            "failure-domain.beta.kubernetes.io/zone",
            "topology.kubernetes.io/region",
            "failure-domain.beta.kubernetes.io/region");

    /** @param terms none if it is anywhere */
    record Place(List<Term> terms, boolean inTree) {}

    /** @param claim the hash of the claim that it is kept for, if any: names would take megabytes, and a collision only denies less */
    record PersistentVolume(Place place, String storageClass, OptionalInt claim) {}

    record Claim(String volume, String storageClass) {}

    static final WatchedKind<PersistentVolume> VOLUMES = WatchedKind.of(
            "",
            "PersistentVolume",
            "persistentvolumes",
            BETA + "metadata(labels(" + String.join(" ", TOPOLOGY)
                    + ")) spec(nodeAffinity storageClassName claimRef(namespace name) " + String.join(" ", IN_TREE)
                    + ")",
            Volumes::readVolume);
    static final WatchedKind<Claim> CLAIMS = WatchedKind.of(
                    "",
                    "PersistentVolumeClaim",
                    "persistentvolumeclaims",
                    BETA + "spec(volumeName storageClassName)",
                    claim -> Optional.of(new Claim(
                            claim.get("spec", "volumeName").text(),
                            ApiTypes.storageClass(claim).intern())))
            .madeByTenants();
    static final WatchedKind<Place> CLASSES = WatchedKind.of(
            "storage.k8s.io",
            "StorageClass",
            "storageclasses",
            "provisioner volumeBindingMode allowedTopologies",
            Volumes::readClass);

    static final List<WatchedKind<?>> KINDS = List.of(VOLUMES, CLAIMS, CLASSES);

    private Volumes() {}

    private static Optional<PersistentVolume> readVolume(Field volume) {
        Field spec = volume.get("spec");
        Field claim = spec.get("claimRef");
        Place place = place(
                withZoneLabels(
                        ApiTypes.volumeTerms(spec.get("nodeAffinity", "required")), volume.get("metadata", "labels")),
                IN_TREE.stream().anyMatch(plugin -> spec.get(plugin).isPresent()));
        return Optional.of(new PersistentVolume(
                place,
                ApiTypes.storageClass(volume).intern(),
                claim.isPresent()
                        ? OptionalInt.of((claim.get("namespace").text() + "/"
                                        + claim.get("name").text())
                                .hashCode())
                        : OptionalInt.empty()));
    }

    /** A volume's zone label lists zones with "__" between them. It does not bind a node that has no topology label at all. */
    private static List<Term> withZoneLabels(List<Term> affinity, Field labels) {
        List<String> zones = Stream.of(labels.get(TOPOLOGY.get(0))
                        .or(labels.get(TOPOLOGY.get(1)))
                        .text()
                        .split("__"))
                .map(String::strip)
                .toList();
        // Nearly every volume with both says the same in both.
        if (zones.isEmpty()
                || zones.contains("")
                || affinity.stream()
                        .flatMap(term -> term.requirements().stream())
                        .anyMatch(each -> each.key().endsWith("/zone"))) {
            return affinity;
        }
        List<Term> byLabel = List.of(
                new Term(List.of(Requirement.in(TOPOLOGY.get(0), zones))),
                new Term(List.of(Requirement.in(TOPOLOGY.get(1), zones))),
                new Term(TOPOLOGY.stream()
                        .map(key -> new Requirement(key, Requirement.DOES_NOT_EXIST, List.of()))
                        .toList()));
        return affinity.isEmpty()
                ? byLabel
                : affinity.stream()
                        .flatMap(term -> byLabel.stream()
                                .map(more -> new Term(
                                        Stream.concat(term.requirements().stream(), more.requirements().stream())
                                                .toList())))
                        .toList();
    }

    private static Optional<Place> readClass(Field storageClass) {
        // A class that binds at once makes its volume without regard to any pod, and only that volume says where it can
        // be used.
        if (!storageClass.get("volumeBindingMode").text().equals("WaitForFirstConsumer")) {
            return Optional.of(place(List.of(), false));
        }
        List<Term> terms = storageClass
                .get("allowedTopologies")
                .map(term -> new Term(term.get("matchLabelExpressions")
                        .map(label -> Requirement.in(
                                label.get("key").text(), label.get("values").texts()))));
        return Optional.of(place(terms, storageClass.get("provisioner").text().startsWith("kubernetes.io/")));
    }

    private static Place place(List<Term> terms, boolean inTree) {
        return Interner.copy(new Place(terms.stream().anyMatch(Term::isEmpty) ? List.of() : terms, inTree));
    }

    static Storage storage(
            Map<String, PersistentVolume> volumes,
            Map<String, Claim> claims,
            Map<String, Place> classes,
            Catalog catalog) {
        Map<String, Set<Place>> spareByClass = new HashMap<>();
        Set<Integer> promisedAVolume = new HashSet<>();
        for (PersistentVolume volume : volumes.values()) {
            if (volume.claim().isEmpty()) {
                spareByClass
                        .computeIfAbsent(volume.storageClass(), unused -> new HashSet<>())
                        .add(volume.place());
            } else {
                promisedAVolume.add(volume.claim().getAsInt());
            }
        }
        Map<String, List<Term>> byClass = new HashMap<>();
        classes.forEach((name, place) -> {
            // An unbound claim may also take a volume that exists already, wherever that is.
            List<Place> places = Stream.concat(Stream.of(place), spareByClass.getOrDefault(name, Set.of()).stream())
                    .toList();
            if (places.stream().noneMatch(each -> each.terms().isEmpty())) {
                byClass.put(
                        name,
                        Term.merged(places.stream()
                                .flatMap(each -> terms(each, catalog).stream())
                                .toList()));
            }
        });
        Map<String, List<Term>> byClaim = new HashMap<>();
        claims.forEach((key, claim) -> {
            PersistentVolume bound = volumes.get(claim.volume());
            boolean provisioned = claim.volume().isEmpty()
                    && !promisedAVolume.contains(WatchedKind.namespaced(key).hashCode());
            List<Term> terms = bound != null
                    ? terms(bound.place(), catalog)
                    : provisioned ? byClass.getOrDefault(claim.storageClass(), List.of()) : List.of();
            if (!terms.isEmpty()) {
                byClaim.put(WatchedKind.namespaced(key), terms);
            }
        });
        return new Storage(Map.copyOf(byClaim), byClass);
    }

    private static List<Term> terms(Place place, Catalog catalog) {
        if (!place.inTree()) {
            return place.terms();
        }
        List<String> aliases = catalog.keys().zones();
        return Interner.copy(place.terms().stream()
                .flatMap(term -> aliases.stream()
                        .map(alias -> new Term(term.requirements().stream()
                                .filter(requirement -> !catalog.keys().regions().contains(requirement.key())
                                        || term.requirements().size() == 1)
                                .map(requirement ->
                                        aliases.contains(requirement.key()) ? requirement.withKey(alias) : requirement)
                                .toList())))
                .distinct()
                .toList());
    }
}
