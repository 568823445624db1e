package io.gpuusher.inventory.index;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.model.Answer;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The set operations against three-valued logic, on every pair of matches over three candidates. */
class CandidateSetTest {
    private static final List<List<Answer>> EVERY = IntStream.range(0, 27)
            .mapToObj(number -> IntStream.of(1, 3, 9)
                    .mapToObj(digit ->
                            List.of(Answer.NO, Answer.MAYBE, Answer.YES).get(number / digit % 3))
                    .toList())
            .toList();
    /** In different words of a bit set. */
    private static final List<Integer> POSITIONS = List.of(0, 64, 200);

    @Test
    void andIsTheWorseAnswer() {
        check(CandidateSet::and, BinaryOperator.minBy(Comparator.naturalOrder()));
    }

    @Test
    void orIsTheBetterAnswer() {
        check(CandidateSet::or, BinaryOperator.maxBy(Comparator.naturalOrder()));
    }

    @Test
    void withoutDropsWhatTheOtherDoesNotRuleOut() {
        check(CandidateSet::without, (own, other) -> other == Answer.NO ? own : Answer.NO);
    }

    @Test
    void bestDropsMaybeOnlyBesideAYes() {
        for (List<Answer> given : EVERY) {
            assertThat(answers(match(given).best()))
                    .isEqualTo(given.stream()
                            .map(answer -> given.contains(Answer.YES) ? Answer.of(answer == Answer.YES) : answer)
                            .toList());
        }
    }

    private static void check(BinaryOperator<CandidateSet> operation, BinaryOperator<Answer> meaning) {
        for (List<Answer> left : EVERY) {
            for (List<Answer> right : EVERY) {
                List<Answer> expected = IntStream.range(0, 3)
                        .mapToObj(at -> meaning.apply(left.get(at), right.get(at)))
                        .toList();
                CandidateSet first = match(left);
                CandidateSet second = match(right);
                CandidateSet result = operation.apply(first, second);
                assertThat(answers(result)).as("%s, %s", left, right).isEqualTo(expected);
                assertThat(result.answer()).isEqualTo(Collections.max(expected));
                assertThat(result.count()).isEqualTo(3 - Collections.frequency(expected, Answer.NO));
                assertThat(List.of(answers(first), answers(second)))
                        .as("the operands")
                        .containsExactly(left, right);
            }
        }
    }

    private static CandidateSet match(List<Answer> answers) {
        BitSet yes = new BitSet();
        BitSet maybe = new BitSet();
        for (int at = 0; at < answers.size(); at++) {
            yes.set(POSITIONS.get(at), answers.get(at) == Answer.YES);
            maybe.set(POSITIONS.get(at), answers.get(at) == Answer.MAYBE);
        }
        return CandidateSet.of(yes, maybe);
    }

    private static List<Answer> answers(CandidateSet match) {
        return POSITIONS.stream().map(match::answer).toList();
    }
}
