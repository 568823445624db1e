package io.gpuusher.cluster.dra;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelException;
import dev.cel.runtime.CelRuntime;
import io.gpuusher.model.Answer;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** One CEL selector. It is evaluated once for each distinct value of what it reads. */
final class Selector {
    private static final int COSTLIEST = 100_000;

    /** Enough for every model of a fleet. Past it, the selector is reading something like a serial number, which never repeats. */
    private static final int RESULTS_KEPT = 64;

    /** The failure is why the answer is maybe, as the end of a sentence about the selector. */
    record Evaluated(Answer answer, String failure) {
        static Evaluated maybe(String failure) {
            return new Evaluated(Answer.MAYBE, failure);
        }
    }

    private final Map<Device, Evaluated> results = new HashMap<>();
    private final SelectorShape shape;
    private final Function<Device, Evaluated> evaluate;
    private long spent;

    private Selector(SelectorShape shape, Function<Device, Evaluated> evaluate) {
        this.shape = shape;
        this.evaluate = evaluate;
    }

    static Selector compile(String expression) {
        try {
            CelAbstractSyntaxTree ast = KubernetesCel.CEL.compile(expression).getAst();
            SelectorShape shape = SelectorShape.of(ast);
            if (shape.cost() > COSTLIEST) {
                return unusable("is too costly to evaluate here");
            }
            CelRuntime.Program program = KubernetesCel.CEL.createProgram(ast);
            return new Selector(shape, device -> run(program, device, shape));
        } catch (CelException | RuntimeException e) {
            return unusable("uses something that gpu-usher's CEL lacks");
        }
    }

    private static Selector unusable(String why) {
        return new Selector(new SelectorShape(Reads.NOTHING, Set.of(), 1), device -> Evaluated.maybe(why));
    }

    private static Evaluated run(CelRuntime.Program program, Device device, SelectorShape shape) {
        try {
            return new Evaluated(
                    Answer.of(
                            (Boolean) program.eval(Map.of("device", KubernetesCel.variable(device, shape.domains())))),
                    "");
        } catch (CelException | RuntimeException e) {
            return Evaluated.maybe("fails on " + device.driver()
                    + " devices, as when it reads an attribute that some lack; test with has() first");
        }
    }

    Reads reads() {
        return shape.reads();
    }

    /** The cost of all its evaluations so far. */
    long spent() {
        return spent;
    }

    Evaluated test(Device device) {
        Device read = device.as(shape.reads());
        Evaluated result = results.get(read);
        if (result == null) {
            spent += (long) shape.cost();
            result = evaluate.apply(read);
            if (results.size() < RESULTS_KEPT) {
                results.put(read, result);
            }
        }
        return result;
    }
}
