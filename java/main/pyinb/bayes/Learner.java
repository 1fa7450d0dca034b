package pyinb.bayes;

import java.util.Random;
import pyinb.data.Folds;
import pyinb.data.Parallel;
import pyinb.data.Rows;
import pyinb.data.Table;

/** Makes one kind of probability model. */
public interface Learner {
  /** Learns from rows that all have a label and some weight. */
  ProbabilityModel fit(Table training);

  /** Each row's probabilities, as {@code [class][row]}, from a model that did not see the row. */
  default double[][] outOfFold(Table training, int count, Random random) {
    Folds folds = new Folds(training, count, random);
    double[][] probabilities = new double[training.classes()][training.size()];
    Parallel.forEach(
        count,
        fold -> {
          int[] heldOut = folds.heldOut(fold);
          double[][] own =
              fit(training.select(folds.training(fold)))
                  .probabilities(training.select(heldOut).withoutLabels());
          Rows.scatter(own, heldOut, probabilities);
        });
    return probabilities;
  }
}
