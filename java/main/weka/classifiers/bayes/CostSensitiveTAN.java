package weka.classifiers.bayes;

import java.util.Arrays;
import java.util.stream.Collectors;
import pyinb.adapter.NetworkClassifier;
import pyinb.adapter.WholeNumber;
import pyinb.bayes.Counts;
import pyinb.bayes.Smoothing;
import pyinb.bayes.Tan;
import pyinb.data.Rows;
import pyinb.data.Schema;
import pyinb.data.State;

/** Jiang's cost-sensitive TAN. */
public class CostSensitiveTAN extends NetworkClassifier<Tan> {
  private static final long serialVersionUID = 1L;

  private final transient WholeNumber root =
      settings.wholeNumber("root", 1, 1, "The predictor at the root of the tree, counted from 1.");

  public static void main(String[] options) {
    runClassifier(new CostSensitiveTAN(), options);
  }

  @Override
  protected String networkName() {
    return "Tree-augmented Naive Bayes";
  }

  @Override
  protected Smoothing smoothingOfWeka() {
    return Smoothing.HALF;
  }

  @Override
  protected Tan network(Counts counts, double[] classWeights, Smoothing smoothing) {
    return new Tan(counts, classWeights, smoothing, root.get() - 1);
  }

  @Override
  protected Tan restore(State state, Schema predictors) {
    return new Tan(state);
  }

  @Override
  protected String describe(Tan fitted) {
    int[] parents = fitted.parents();
    Schema predictors = predictorSchema();
    return super.describe(fitted)
        + "\nTree:"
        + Arrays.stream(Rows.where(parents.length, column -> parents[column] >= 0))
            .mapToObj(
                column ->
                    "\n  "
                        + predictors.column(parents[column]).name()
                        + " -> "
                        + predictors.column(column).name())
            .collect(Collectors.joining());
  }

  public int getRoot() {
    return root.get();
  }

  public void setRoot(int predictor) {
    root.set(predictor);
  }

  public String rootTipText() {
    return root.help();
  }
}
