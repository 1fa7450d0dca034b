package pyinb.bayes;

/** The pseudo-count that each of a variable's values starts with. */
public enum Smoothing {
  /** 1, as in Jiang's equation 6, and in Weka's NaiveBayes and AODE. */
  LAPLACE,
  /** 1/2, as in Weka's BayesNet. */
  HALF,
  /** 1 shared among the values, as in Weka's HNB. */
  SHARED;

  double pseudoCount(int values) {
    return this == LAPLACE ? 1 : this == HALF ? 0.5 : 1.0 / values;
  }
}
