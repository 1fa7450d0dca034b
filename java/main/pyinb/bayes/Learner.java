package pyinb.bayes;

import pyinb.data.Table;

/** Makes one kind of probability model. */
public interface Learner {
  /** Learns from rows that all have a label and some weight. */
  ProbabilityModel fit(Table training);
}
