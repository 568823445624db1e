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
    record Result(Answer answer, String failure) {
        static Result maybe(String failure) {
            return new Result(Answer.MAYBE, failure);
        }
    }

    private final Map<Device, Result> results = new HashMap<>();
    private final SelectorShape shape;
    private final Function<Device, Result> evaluate;
    private long spent;

    private Selector(SelectorShape shape, Function<Device, Result> evaluate) {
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
        return new Selector(new SelectorShape(Reads.NOTHING, Set.of(), 1), device -> Result.maybe(why));
    }

    private static Result run(CelRuntime.Program program, Device device, SelectorShape shape) {
        try {
            return new Result(
                    Answer.of(
                            (Boolean) program.eval(Map.of("device", KubernetesCel.variable(device, shape.domains())))),
                    "");
        } catch (CelException | RuntimeException e) {
            return Result.maybe("fails on " + device.driver()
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

    Result test(Device device) {
        Device read = device.as(shape.reads());
        Result result = results.get(read);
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
