package io.gpuusher.decision.demand;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.model.Syntax;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Loose matching, for hints and corrections only. */
public final class Spelling {
    private static final LevenshteinDistance NEAR = new LevenshteinDistance(2);
    private static final Pattern IGNORED = Pattern.compile("^(requests|limits)\\.|\\.com(?![a-z0-9])|[^a-z0-9]");
    private static final int COMPARED = 256;

    private Spelling() {}

    /** The accelerator names that a wrong name probably stands for, best first; none if it looks like something else. */
    static List<String> corrections(String name, CandidateIndex index) {
        Vocabulary vocabulary = index.vocabulary();
        String successor = vocabulary.catalog().resources().retired().get(name);
        if (successor != null) {
            return List.of(successor);
        }
        if (name.length() > Syntax.LONGEST_NAME) {
            return List.of();
        }
        List<String> known = Stream.concat(
                        index.advertised().stream().filter(vocabulary::isAccelerator),
                        vocabulary.acceleratorNames().stream())
                .distinct()
                .toList();
        String bare = bare(name);
        List<String> near = known.stream()
                .filter(other -> NEAR.apply(bare, bare(other)) >= 0)
                .sorted(Comparator.comparing(other -> NEAR.apply(bare, bare(other))))
                .toList();
        if (!near.isEmpty() || Syntax.isResourceName(name)) {
            return near;
        }
        // The API server is about to refuse it anyway, so a looser guess costs nothing.
        List<String> words = Syntax.words(name);
        Optional<Catalog.Vendor> vendor = vocabulary.catalog().vendorOfModel(name);
        if (Collections.disjoint(words, vocabulary.catalog().resources().acceleratorWords())) {
            return List.of();
        }
        return List.of(vendor.map(Catalog.Vendor::base)
                .orElseGet(() -> known.stream()
                        .filter(other -> other.endsWith("/gpu"))
                        .findFirst()
                        .orElseThrow()));
    }

    private static String bare(String name) {
        return IGNORED.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("");
    }

    /** The option most like what was wanted, the first of equals. A shared model number, such as l4, outweighs spelling. */
    public static String closest(String wanted, List<String> options) {
        if (options.size() == 1) {
            return options.get(0);
        }
        String target = Text.name(wanted).toLowerCase(Locale.ROOT);
        List<String> numbered = Syntax.words(target).stream()
                .filter(word -> word.chars().anyMatch(Character::isDigit))
                .toList();
        String best = options.get(0);
        long bestScore = Long.MAX_VALUE;
        for (String option : options.subList(0, Math.min(options.size(), COMPARED))) {
            long shared = numbered.isEmpty()
                    ? 0
                    : Syntax.words(option).stream().filter(numbered::contains).count();
            long score = LevenshteinDistance.getDefaultInstance().apply(target, option.toLowerCase(Locale.ROOT))
                    - 1000 * shared;
            if (score < bestScore) {
                best = option;
                bestScore = score;
            }
        }
        return best;
    }
}
