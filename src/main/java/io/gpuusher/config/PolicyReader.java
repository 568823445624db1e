package io.gpuusher.config;

import io.gpuusher.input.Field;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Validates the {@code policy} section. A rule that could do nothing is a mistake. */
record PolicyReader(Fields fields) {
    /** Few stars, so that matching stays cheap. */
    private static final Pattern NAMESPACES = Pattern.compile("(?=.{1,63}$)[-a-z0-9]*(\\*[-a-z0-9]*){0,3}");

    Policy read(Field field, Mode global) {
        Field policy = fields.section(field, "mode", "reservations", "limits", "guards");
        Field guards = fields.section(policy.get("guards"), "tolerations", "visibleDevices", "exemptNamespaces");
        if (global != Mode.ENFORCE
                && !policy.get("mode").isPresent()
                && Stream.of("reservations", "limits")
                        .anyMatch(key -> !policy.get(key).node().isEmpty())) {
            fields.faults()
                    .add(policy.get("mode")
                            .fault("is required while mode is " + global.label()
                                    + ": write enforce to keep the policy in force, or " + global.label()
                                    + " to relax it too"));
        }
        return new Policy(
                fields.choice(policy.get("mode"), Mode.ENFORCE),
                fields.list(policy.get("reservations"), this::reservation),
                fields.list(policy.get("limits"), this::limit),
                new Policy.GuardModes(
                        fields.choice(guards.get("tolerations"), Policy.Guard.OFF),
                        fields.choice(guards.get("visibleDevices"), Policy.Guard.OFF),
                        fields.list(guards.get("exemptNamespaces"), PolicyReader::namespaces)));
    }

    private Policy.Rule reservation(Field item) {
        Field rule = fields.section(item, "pools", "models", "namespaces", "namespaceLabels");
        require(rule, "reserves nothing; give pools or models", "pools", "models");
        return rule(rule);
    }

    private Policy.Rule limit(Field item) {
        Field rule = fields.section(item, "namespaces", "namespaceLabels", "pools", "models", "maxPerPod");
        require(rule, "limits nothing; give pools, models or maxPerPod", "pools", "models", "maxPerPod");
        return rule(rule);
    }

    private Policy.Rule rule(Field rule) {
        require(rule, "is for no one; give namespaces or namespaceLabels", "namespaces", "namespaceLabels");
        return new Policy.Rule(
                rule.path(),
                fields.list(rule.get("pools"), Fields::name),
                fields.list(rule.get("models"), Fields::model),
                fields.list(rule.get("namespaces"), PolicyReader::namespaces),
                fields.mapping(rule.get("namespaceLabels"), Fields::label),
                fields.optional(rule.get("maxPerPod"), Fields::count)
                        .map(OptionalLong::of)
                        .orElseGet(OptionalLong::empty));
    }

    private void require(Field rule, String otherwise, String... anyOf) {
        if (Stream.of(anyOf)
                .map(rule::get)
                .noneMatch(given -> given.isPresent()
                        && !(given.node().isContainer() && given.node().isEmpty()))) {
            fields.faults().add(rule.fault(otherwise));
        }
    }

    private static String namespaces(Field field) {
        return Fields.valid(
                field, NAMESPACES.asMatchPredicate(), "a namespace's name, in which up to three * stand for any text");
    }
}
