package pyinb.inference;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import pyinb.Samples;
import pyinb.reference.StockInb;
import weka.classifiers.bayes.INB;
import weka.core.Attribute;
import weka.core.Instances;
import weka.core.Utils;

class ManyClassesTest {
  private static final double[][] COSTS = {{0, 1, 9}, {6, 0, 1}, {1, 7, 0}};

  @Test
  void pairsVoteAndATieGoesToTheLeastExpectedCost() throws Exception {
    Instances training = Samples.generated(600, 3, 1);
    Instances test = Samples.generated(300, 3, 2);
    int[][] votes = new int[test.size()][3];
    for (int[] pair : new int[][] {{0, 1}, {0, 2}, {1, 2}}) {
      double[][] costs = {{0, COSTS[pair[0]][pair[1]]}, {COSTS[pair[1]][pair[0]], 0}};
      Instances rows = twoClasses(training, pair);
      rows.deleteWithMissingClass();
      int[] decided = new StockInb(rows, costs).decide(twoClasses(test, pair), 4);
      IntStream.range(0, decided.length).forEach(row -> votes[row][pair[decided[row]]]++);
    }
    INB inb =
        (INB)
            Samples.fitted(
                INB.class.getName() + " -K 4 -cost-matrix \"[0 1 9; 6 0 1; 1 7 0]\"", training);
    int[] decisions = Samples.decisions(inb, test);
    int ties = 0;
    for (int row = 0; row < decisions.length; row++) {
      boolean tied = votes[row][Utils.maxIndex(votes[row])] == 1;
      double[] expectedCosts =
          inb.getCostMatrix().expectedCosts(inb.probabilitiesForInstance(test.get(row)));
      assertEquals(
          tied ? Utils.minIndex(expectedCosts) : Utils.maxIndex(votes[row]), decisions[row]);
      ties += tied ? 1 : 0;
    }
    assertTrue(ties > 0 && ties < decisions.length);
  }

  private static Instances twoClasses(Instances data, int[] pair) {
    Instances copy = new Instances(data);
    copy.replaceAttributeAt(new Attribute("class", List.of("first", "second")), copy.classIndex());
    for (int row = 0; row < data.size(); row++) {
      int label = Arrays.binarySearch(pair, (int) data.get(row).classValue());
      copy.get(row).setClassValue(label < 0 ? Double.NaN : label);
    }
    return copy;
  }
}
