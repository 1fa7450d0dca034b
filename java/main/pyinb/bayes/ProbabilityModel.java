package pyinb.bayes;

import pyinb.data.State;
import pyinb.data.Table;

/** A fitted model. It never changes, so any number of threads may ask it. */
public interface ProbabilityModel {
  /** The probability of each class for each row, as {@code [class][row]}. */
  double[][] probabilities(Table rows);

  /** The same, computed once for a table, however many methods and costs decide from it. */
  default double[][] sharedProbabilities(Table rows) {
    return rows.derive(this, () -> probabilities(rows));
  }

  /**
   * In a naive model, what one column multiplies each class's probability by, as {@code
   * [class][row]}. Null if the model is no such product.
   */
  default double[][] factors(Table rows, int column) {
    return null;
  }

  State state();
}
