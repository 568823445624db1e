package io.gpuusher.cluster.node;

import static java.util.Objects.requireNonNullElse;

import io.gpuusher.input.Field;
import io.gpuusher.inventory.candidate.Capacity;
import io.gpuusher.model.Quantity;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.regex.Pattern;

/** The cards that HAMi's and Volcano's device plugins list in an annotation of their node, where they advertise only shares. */
final class RegisteredCards {
    static final String ANNOTATIONS = "hami.io/node-nvidia-register volcano.sh/node-vgpu-register";

    /** A card's memory: the third of its fields between commas, or in HAMi's later JSON a field of its own. */
    private static final Pattern MEMORY =
            Pattern.compile("(?:^|:)GPU-[^,:]{1,64},\\d{1,9},(\\d{1,9}),|\"devmem\":(\\d{1,9})");

    private RegisteredCards() {}

    /** Under the names that {@link Capacity} has for them; empty if the node lists none. */
    static Map<String, Long> amounts(Field annotations) {
        LongSummaryStatistics cards = annotations.members().stream()
                .flatMap(list -> MEMORY.matcher(list.text()).results())
                .mapToLong(card -> Long.parseLong(requireNonNullElse(card.group(1), card.group(2))))
                .summaryStatistics();
        return cards.getCount() == 0
                ? Map.of()
                : Map.of(
                        Capacity.CARDS,
                        cards.getCount() * Quantity.ONE,
                        Capacity.CARD_MIB,
                        cards.getMax() * Quantity.ONE);
    }
}
