package io.gpuusher.inventory.device;

import io.gpuusher.model.Answer;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The devices of a node as one claim sees them. Nodes that it cannot tell apart have equal views.
 *
 * @param partial whether the node may have devices beyond these
 * @param failure why a selector cannot be evaluated on one of them; empty if all can
 */
public record ClaimView(DeviceClaim claim, List<Match> devices, boolean partial, String failure) {
    /** The number of an attribute's value where a device lacks the attribute. */
    public static final int LACKING = -1;

    /** The same where we cannot compare the value: it is a list, or derived. */
    public static final int INCOMPARABLE = -2;

    /**
     * One device.
     *
     * @param options whether it suits each of the claim's options
     * @param values for each of the claim's constraints, a number that stands for the attribute's value
     * @param shareable whether several requests may have it at once
     * @param overlaps whether it is a partition, which can rule out others
     * @param taken whether another claim has it
     */
    public record Match(
            List<Answer> options, List<Integer> values, boolean shareable, boolean overlaps, boolean taken) {}

    /** The same while other claims have the devices at these positions. */
    public ClaimView withTaken(IntPredicate taken) {
        return new ClaimView(
                claim,
                IntStream.range(0, devices.size())
                        .mapToObj(at -> {
                            Match device = devices.get(at);
                            return new Match(
                                    device.options, device.values, device.shareable, device.overlaps, taken.test(at));
                        })
                        .toList(),
                partial,
                failure);
    }

    boolean mayServe(DeviceRequest request, int firstOption) {
        return devices.stream()
                .anyMatch(device -> device
                        .options
                        .subList(firstOption, firstOption + request.options().size())
                        .stream()
                        .anyMatch(answer -> answer != Answer.NO));
    }
}
