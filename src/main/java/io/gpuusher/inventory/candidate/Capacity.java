package io.gpuusher.inventory.candidate;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Syntax;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one node of a candidate holds when empty.
 *
 * @param amounts in thousandths; {@link Quantity#AMPLE} where a count is taken to fit
 */
public record Capacity(Map<String, Long> amounts, Unlisted unlisted) {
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

    public static Capacity exactly(Map<String, Long> amounts) {
        return new Capacity(amounts, Unlisted.ABSENT);
    }

    public long amount(String name) {
        return amounts.getOrDefault(name, 0L);
    }

    public boolean hasAccelerator(Vocabulary vocabulary) {
        return amounts.keySet().stream().anyMatch(name -> amount(name) > 0 && vocabulary.isAccelerator(name));
    }

    public boolean mayHaveAccelerator(Vocabulary vocabulary) {
        return unlisted.accelerators != Answer.NO || !unlisted.doubtful.isEmpty() || hasAccelerator(vocabulary);
    }
}
