package io.gpuusher.cluster.dra;

import static java.util.Objects.requireNonNull;

import dev.cel.bundle.Cel;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOptions;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.types.CelType;
import dev.cel.common.types.SimpleType;
import dev.cel.extensions.CelExtensions;
import dev.cel.extensions.CelStringExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelFunctionOverload;
import io.gpuusher.model.Quantity;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** CEL as a device selector has it, with Kubernetes' quantities and versions. The library is loaded when this class is. */
final class KubernetesCel {
    /** A quantity, in thousandths. */
    record Amount(long thousandths) implements Comparable<Amount> {
        static Amount of(String text) {
            return new Amount(Quantity.parse(text).stream()
                    .filter(amount -> Math.abs(amount) != Quantity.AMPLE)
                    .findAny()
                    .orElseThrow());
        }

        @Override
        public int compareTo(Amount other) {
            return Long.compare(thousandths, other.thousandths);
        }

        boolean isInteger() {
            return thousandths % Quantity.ONE == 0;
        }

        long asInteger() {
            return BigDecimal.valueOf(thousandths, 3).longValueExact();
        }
    }

    static final Cel CEL = new KubernetesCel().build();

    private final CelBuilder cel = CelFactory.plannerCelBuilder();

    private KubernetesCel() {}

    private Cel build() {
        CelOptions options = CelOptions.current()
                .enableHeterogeneousNumericComparisons(true)
                .maxExpressionCodePointSize(10 << 10)
                .comprehensionMaxIterations(SelectorShape.ITERATIONS)
                .build();
        // Without the functions that can make a text much longer.
        var strings = CelExtensions.strings(EnumSet.complementOf(EnumSet.of(
                CelStringExtensions.Function.REPLACE,
                CelStringExtensions.Function.JOIN,
                CelStringExtensions.Function.FORMAT,
                CelStringExtensions.Function.QUOTE)));
        var sets = CelExtensions.sets();
        function("quantity", false, 1, args -> Amount.of((String) args[0]));
        function(
                "isQuantity", false, 1, args -> Quantity.parse((String) args[0]).isPresent());
        function("sign", false, 1, args -> (long) Long.signum(amount(args[0])));
        function("isInteger", true, 1, args -> ((Amount) args[0]).isInteger());
        function("asInteger", true, 1, args -> ((Amount) args[0]).asInteger());
        function("asApproximateFloat", true, 1, args -> amount(args[0]) / (double) Quantity.ONE);
        function("add", true, 2, args -> new Amount(Math.addExact(amount(args[0]), amount(args[1]))));
        function("sub", true, 2, args -> new Amount(Math.subtractExact(amount(args[0]), amount(args[1]))));
        for (int arity : List.of(1, 2)) {
            function("semver", false, arity, args -> version(args).orElseThrow());
            function("isSemver", false, arity, args -> version(args).isPresent());
        }
        function("major", true, 1, args -> ((Semver) args[0]).major());
        function("minor", true, 1, args -> ((Semver) args[0]).minor());
        function("patch", true, 1, args -> ((Semver) args[0]).patch());
        function("compareTo", true, 2, args -> (long) Integer.signum(compare(args)));
        function("isGreaterThan", true, 2, args -> compare(args) > 0);
        function("isLessThan", true, 2, args -> compare(args) < 0);
        return cel.setOptions(options)
                .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
                .addVar("device", SimpleType.DYN)
                .addCompilerLibraries(CelExtensions.bindings(), CelExtensions.optional(), strings, sets)
                .addRuntimeLibraries(CelExtensions.optional(), strings, sets)
                .build();
    }

    /** The API server has checked the types of a stored selector, and a wrong one here only fails the evaluation. */
    private void function(String name, boolean member, int arity, CelFunctionOverload body) {
        List<CelType> parameters = Collections.nCopies(arity, SimpleType.DYN);
        String id = name + "_" + arity;
        cel.addFunctionDeclarations(CelFunctionDecl.newFunctionDeclaration(
                name,
                member
                        ? CelOverloadDecl.newMemberOverload(id, SimpleType.DYN, parameters)
                        : CelOverloadDecl.newGlobalOverload(id, SimpleType.DYN, parameters)));
        cel.addFunctionBindings(CelFunctionBinding.from(id, Collections.nCopies(arity, Object.class), body));
    }

    private static long amount(Object value) {
        return value instanceof Long whole ? Math.multiplyExact(whole, Quantity.ONE) : ((Amount) value).thousandths;
    }

    private static Optional<Semver> version(Object[] args) {
        return Semver.parse((String) args[0], args.length > 1 && (Boolean) args[1]);
    }

    private static int compare(Object[] args) {
        return args[0] instanceof Semver version
                ? version.compareTo((Semver) args[1])
                : ((Amount) args[0]).compareTo((Amount) args[1]);
    }

    /** The variable {@code device}. Looking up one of the given domains gives an empty map where the device has nothing in it. */
    static Map<String, Object> variable(Device device, Set<String> domains) {
        Map<String, Map<String, Map<String, Object>>> sections =
                Map.of("attributes", new HashMap<>(), "capacity", new HashMap<>());
        sections.values().forEach(section -> domains.forEach(domain -> section.put(domain, new HashMap<>())));
        device.facts().forEach((key, fact) -> {
            String[] parts = key.split("/", 3);
            requireNonNull(sections.get(parts[0]))
                    .computeIfAbsent(parts[1], unused -> new HashMap<>())
                    .put(parts[2], value(fact));
        });
        Map<String, Object> variable = new HashMap<>(sections);
        variable.putAll(Map.of("driver", device.driver(), "allowMultipleAllocations", device.shareable()));
        return variable;
    }

    private static Object value(String fact) {
        String text = Device.text(fact);
        return switch (Device.type(fact)) {
            case "string" -> text;
            case "int" -> Long.valueOf(text);
            case "bool" -> Boolean.valueOf(text);
            case "version" -> Semver.parse(text, false).orElseThrow();
            case "quantity" -> Amount.of(text);
            default -> throw new IllegalArgumentException("an attribute is a list");
        };
    }
}
