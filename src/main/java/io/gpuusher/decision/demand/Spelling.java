package io.gpuusher.decision.demand;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.model.Syntax;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Loose matching, for hints and corrections only. */
public final class Spelling {
    private static final LevenshteinDistance NEAR = new LevenshteinDistance(2);
    private static final Pattern IGNORED = Pattern.compile("^(requests|limits)\\.|\\.com(?![a-z0-9])|[^a-z0-9]");
    private static final int SHORT_WORD = 3;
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
                        index.advertised().stream()
                                .filter(each -> vocabulary.isAccelerator(each) && !vocabulary.isOnlyAdvertised(each)),
                        vocabulary.acceleratorNames().stream())
                .distinct()
                .toList();
        String bare = bare(name);
        List<String> near = known.stream()
                .filter(other -> NEAR.apply(bare, bare(other)) >= 0 && !isAnotherName(name, other))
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

    /** Two edits turn any short word into another: arm.com/gpu is no slip for amd.com/gpu, nor nvidia.com/dpu for nvidia.com/gpu. */
    private static boolean isAnotherName(String name, String known) {
        String[] parts = name.split("/", -1);
        String[] knownParts = known.split("/", -1);
        if (parts.length != 2 || knownParts.length != 2 || !Syntax.isResourceName(name)) {
            return false;
        }
        String device = bare(parts[1]);
        boolean otherProcessor = device.matches("[dinvx]pu") && !device.equals(bare(knownParts[1]));
        return otherProcessor
                || IntStream.range(0, 2).anyMatch(at -> isAnotherWord(bare(parts[at]), bare(knownParts[at])));
    }

    private static boolean isAnotherWord(String word, String known) {
        return known.length() <= SHORT_WORD
                && NEAR.apply(word, known) == 2
                && !Arrays.equals(
                        word.chars().sorted().toArray(), known.chars().sorted().toArray());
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

    /** The known annotation that a wrong key is most like. */
    static String nearest(String key, List<String> known) {
        return Collections.min(
                known,
                Comparator.comparing(each -> LevenshteinDistance.getDefaultInstance()
                        .apply(Text.name(key).toLowerCase(Locale.ROOT), each)));
    }
}
