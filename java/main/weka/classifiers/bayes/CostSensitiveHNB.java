package weka.classifiers.bayes;

import pyinb.adapter.NetworkClassifier;
import pyinb.bayes.Counts;
import pyinb.bayes.Hnb;
import pyinb.bayes.Smoothing;
import pyinb.data.Schema;
import pyinb.data.State;

/** Jiang's cost-sensitive HNB. */
public class CostSensitiveHNB extends NetworkClassifier<Hnb> {
  private static final long serialVersionUID = 1L;

  public static void main(String[] options) {
    runClassifier(new CostSensitiveHNB(), options);
  }

  @Override
  protected String networkName() {
    return "Hidden Naive Bayes";
  }

  @Override
  protected Smoothing smoothingOfWeka() {
    return Smoothing.SHARED;
  }

  @Override
  protected Hnb network(Counts counts, double[] classWeights, Smoothing smoothing) {
    return new Hnb(counts, classWeights, smoothing);
  }

  @Override
  protected Hnb restore(State state, Schema predictors) {
    return new Hnb(state);
  }
}
