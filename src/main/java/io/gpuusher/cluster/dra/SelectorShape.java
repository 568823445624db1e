package io.gpuusher.cluster.dra;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.navigation.CelNavigableExpr;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What can be told of a selector without running it.
 *
 * @param domains those that it looks up by name
 * @param cost a rough bound on the steps of one evaluation
 */
record SelectorShape(Reads reads, Set<String> domains, double cost) {
    static final int ITERATIONS = 200;
    private static final Set<String> LOOKUPS = Set.of("_[_]", "_[?_]", "_?._");
    private static final Pattern REPEAT = Pattern.compile("\\{(?:\\d*,)?(\\d+),?}");

    static SelectorShape of(CelAbstractSyntaxTree ast) {
        List<CelNavigableExpr> nodes =
                CelNavigableAst.fromAst(ast).getRoot().allNodes().toList();
        List<Set<String>> keys = List.of(new HashSet<>(), new HashSet<>(), new HashSet<>());
        boolean plain = uses("device", nodes.stream()).allMatch(device -> follow(device, 0, keys));
        return new SelectorShape(
                new Reads(!plain, plain ? keys.get(2) : Set.of()),
                plain ? keys.get(1) : Set.of(),
                nodes.stream().mapToDouble(SelectorShape::growth).reduce(nodes.size(), (a, b) -> a * b));
    }

    private static Stream<CelNavigableExpr> uses(String name, Stream<CelNavigableExpr> nodes) {
        return nodes.filter(node ->
                node.getKind() == Kind.IDENT && node.expr().ident().name().equals(name));
    }

    /** Notes the keys by which a map is read: the device at depth 0, its domains at 1, and one domain at 2. False if it is used in any other way. */
    private static boolean follow(CelNavigableExpr map, int depth, List<Set<String>> keys) {
        CelNavigableExpr parent = map.parent().orElse(null);
        if (parent == null) {
            return false;
        }
        CelExpr use = parent.expr();
        if (use.getKind() == Kind.COMPREHENSION
                && use.comprehension().accuInit().id() == map.id()) {
            // cel.bind gives it another name, which must not be one that is being followed already.
            String alias = use.comprehension().accuVar();
            return uses(alias, map.allNodes()).findAny().isEmpty()
                    && uses(alias, parent.descendants())
                            .filter(each ->
                                    each.id() != use.comprehension().loopStep().id())
                            .allMatch(each -> follow(each, depth, keys));
        }
        Optional<String> key = keyIn(use, map.id(), depth);
        key.ifPresent(keys.get(depth)::add);
        return key.isPresent()
                && (depth == 2
                        || (depth == 0 && !Set.of("attributes", "capacity").contains(key.get()))
                        || follow(parent, depth + 1, keys));
    }

    private static Optional<String> keyIn(CelExpr use, long map, int depth) {
        if (use.getKind() == Kind.SELECT) {
            return Optional.of(use.select().field()).filter(field -> depth != 1);
        }
        CelExpr.CelCall call = use.callOrDefault();
        if (LOOKUPS.contains(call.function()) && call.args().get(0).id() == map) {
            return literal(call.args().get(1))
                    .filter(key -> depth != 1 || call.function().equals("_[_]"));
        }
        return depth == 2 && call.function().equals("@in") ? literal(call.args().get(0)) : Optional.empty();
    }

    private static Optional<String> literal(CelExpr expr) {
        return Optional.of(expr)
                .filter(each ->
                        each.getKind() == Kind.CONSTANT && each.constant().getKind() == CelConstant.Kind.STRING_VALUE)
                .map(each -> each.constant().stringValue());
    }

    /** By how much this part can multiply the work. dev.cel bounds loops, but not the size of values or of patterns. */
    private static double growth(CelNavigableExpr node) {
        CelExpr expr = node.expr();
        if (expr.getKind() == Kind.LIST || expr.getKind() == Kind.MAP) {
            return Math.max(
                    1,
                    node.children()
                            .filter(item -> item.getKind() != Kind.CONSTANT)
                            .count());
        }
        if (expr.getKind() == Kind.COMPREHENSION) {
            return expr.comprehension().iterVar().equals("#unused") ? 1 : 8;
        }
        CelExpr.CelCall call = expr.callOrDefault();
        return switch (call.function()) {
            case "_+_" -> 2;
            case "matches" ->
                literal(call.args().get(call.args().size() - 1))
                        .map(pattern -> REPEAT.matcher(pattern)
                                .results()
                                .mapToDouble(repeat -> Math.max(1, Double.parseDouble(repeat.group(1))))
                                .reduce(1, (a, b) -> a * b))
                        .orElse(Double.POSITIVE_INFINITY);
            default -> 1;
        };
    }
}
