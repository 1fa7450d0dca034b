package weka.classifiers.bayes;

import pyinb.adapter.NetworkClassifier;
import pyinb.bayes.Counts;
import pyinb.bayes.Network;
import pyinb.bayes.Smoothing;
import pyinb.data.Schema;
import pyinb.data.State;

/** Jiang's cost-sensitive Naive Bayes. */
public class CostSensitiveNB extends NetworkClassifier<Network> {
  private static final long serialVersionUID = 1L;

  public static void main(String[] options) {
    runClassifier(new CostSensitiveNB(), options);
  }

  @Override
  protected String networkName() {
    return "Naive Bayes on bins";
  }

  @Override
  protected boolean needsPairs() {
    return false;
  }

  @Override
  protected Network network(Counts counts, double[] classWeights, Smoothing smoothing) {
    return new Network(counts, classWeights, smoothing);
  }

  @Override
  protected Network restore(State state, Schema predictors) {
    return new Network(state);
  }
}
