package weka.classifiers.bayes;

import pyinb.adapter.NetworkClassifier;
import pyinb.bayes.Aode;
import pyinb.bayes.Counts;
import pyinb.bayes.Smoothing;
import pyinb.data.Schema;
import pyinb.data.State;

/** Jiang's cost-sensitive AODE. */
public class CostSensitiveAODE extends NetworkClassifier<Aode> {
  private static final long serialVersionUID = 1L;

  public static void main(String[] options) {
    runClassifier(new CostSensitiveAODE(), options);
  }

  @Override
  protected String networkName() {
    return "Averaged one-dependence estimators";
  }

  @Override
  protected Aode network(Counts counts, double[] classWeights, Smoothing smoothing) {
    return new Aode(counts, classWeights, smoothing);
  }

  @Override
  protected Aode restore(State state, Schema predictors) {
    return new Aode(state);
  }
}
