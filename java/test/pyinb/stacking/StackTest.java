package pyinb.stacking;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pyinb.Samples;
import pyinb.data.Numbers;
import pyinb.data.Rows;
import pyinb.data.State;
import pyinb.data.Table;

class StackTest {
  @Test
  void aMemberWithNoWeightIsNeitherKeptNorComputed() {
    Stack stack = StackLearner.fit(Samples.table(Samples.generated(800, 2, 1)), 1);
    State state = stack.state();
    List<String> weighted = List.of(state.<String[]>get("weighted"));
    assertTrue(weighted.size() < Member.values().length - 1);
    for (Member member : Member.values()) {
      boolean safeguards = member == Member.NAIVE_BAYES && state.<Double>get("safeguard") > 0;
      assertEquals(weighted.contains(member.name()) || safeguards, state.has(member.name()));
    }
  }

  @Test
  void choleskyInvertsAMatrix() {
    Random random = new Random(1);
    weka.core.matrix.Matrix factor =
        new weka.core.matrix.Matrix(
            Stream.generate(() -> random.doubles(11).toArray()).limit(11).toArray(double[][]::new));
    weka.core.matrix.Matrix matrix = factor.times(factor.transpose());
    double[][] inverse = matrix.inverse().getArray();
    Cholesky ours = new Cholesky(matrix.getArrayCopy());
    assertArrayEquals(
        IntStream.range(0, 11).mapToDouble(i -> inverse[i][i]).toArray(),
        ours.inverseDiagonal(),
        1e-6);
    assertArrayEquals(
        Arrays.stream(inverse).mapToDouble(Numbers::sum).toArray(),
        ours.solve(Rows.filled(11, 1)),
        1e-6);
  }

  /** With labels that are pure noise, a member that saw a row's own label would seem to know it. */
  @ParameterizedTest
  @ValueSource(ints = {1500, 6000})
  void noMemberIsJudgedOnRowsThatItLearnedFrom(int rows) {
    Table table = Samples.table(Samples.generated(rows, 2, 1));
    Audition audition =
        new Audition(
            table.withLabels(table.schema().target(), new Random(1).ints(rows, 0, 2).toArray()), 1);
    audition.probabilities.forEach(
        (member, heldOut) -> {
          int[] labels = audition.rows.labels();
          assertEquals(
              0.5,
              (double) Rows.where(labels.length, row -> heldOut[labels[row]][row] > 0.5).length
                  / labels.length,
              0.05,
              member.name());
        });
  }
}
