package io.gpuusher.inventory.candidate;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Syntax;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one node of a candidate holds when empty.
 *
 * @param amounts in thousandths; {@link Quantity#AMPLE} where a count is taken to fit
 * @param bounds what it may have beyond those; a request between the two answers maybe
 */
public record Capacity(Map<String, Long> amounts, Map<String, Long> bounds, Unlisted unlisted) {
    /** Amounts that no pod asks for: how many cards HAMi or Volcano has registered on a node, and the memory of the largest. */
    public static final String CARDS = "gpu-usher/cards";

    public static final String CARD_MIB = "gpu-usher/card-mib";

    public static final Capacity UNKNOWN =
            new Capacity(Map.of(), new Unlisted(Answer.MAYBE, Answer.MAYBE, Answer.MAYBE, Set.of()));

    /**
     * The answer for a resource that has no amount.
     *
     * @param basics for CPU, memory and ephemeral storage
     * @param doubtful prefixes of names that may be there whatever the other answers say
     */
    public record Unlisted(Answer basics, Answer accelerators, Answer companions, Set<String> doubtful) {
        public static final Unlisted ABSENT = new Unlisted(Answer.NO, Answer.NO, Answer.NO, Set.of());

        public Answer answer(String name, boolean accelerator) {
            if (doubtful.stream().anyMatch(name::startsWith)) {
                return Answer.MAYBE;
            }
            if (accelerator) {
                return accelerators;
            }
            return Syntax.isStandardResource(name) && !name.startsWith("hugepages-") ? basics : companions;
        }

        public Unlisted doubting(Collection<String> prefixes) {
            return new Unlisted(
                    basics,
                    accelerators,
                    companions,
                    Stream.concat(doubtful.stream(), prefixes.stream()).collect(Collectors.toUnmodifiableSet()));
        }
    }

    public Capacity(Map<String, Long> amounts, Unlisted unlisted) {
        this(amounts, Map.of(), unlisted);
    }

    public static Capacity exactly(Map<String, Long> amounts) {
        return new Capacity(amounts, Unlisted.ABSENT);
    }

    public long amount(String name) {
        return amounts.getOrDefault(name, 0L);
    }

    /** The most that it may hold of something that it is not known to lack. */
    public long atMost(String name) {
        return amounts.containsKey(name) || bounds.containsKey(name)
                ? Math.max(Quantity.asScheduled(name, amount(name)), bounds.getOrDefault(name, 0L))
                : Quantity.AMPLE;
    }

    public boolean hasAccelerator(Vocabulary vocabulary) {
        return amounts.keySet().stream().anyMatch(name -> amount(name) > 0 && vocabulary.isAccelerator(name));
    }

    public boolean mayHaveAccelerator(Vocabulary vocabulary) {
        return unlisted.accelerators != Answer.NO
                || !unlisted.doubtful.isEmpty()
                || hasAccelerator(vocabulary)
                || bounds.keySet().stream().anyMatch(vocabulary::isAccelerator);
    }

    /** With these amounts in place of what it says of the same resources. */
    public Capacity having(Map<String, Long> exact) {
        Map<String, Long> sure = new HashMap<>(amounts);
        sure.putAll(exact);
        Map<String, Long> rest = new HashMap<>(bounds);
        rest.keySet().removeAll(exact.keySet());
        return new Capacity(Map.copyOf(sure), Map.copyOf(rest), unlisted);
    }

    /** With these amounts possible too. */
    public Capacity perhaps(Map<String, Long> more) {
        Map<String, Long> wider = new HashMap<>(bounds);
        more.forEach((name, amount) -> {
            if (amount > amount(name)) {
                wider.merge(name, amount, Math::max);
            }
        });
        return wider.equals(bounds) ? this : new Capacity(amounts, Map.copyOf(wider), unlisted);
    }

    public Map<String, Long> accelerators(Vocabulary vocabulary) {
        return amounts.entrySet().stream()
                .filter(amount -> amount.getValue() > 0 && vocabulary.isAccelerator(amount.getKey()))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
