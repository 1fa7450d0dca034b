package pyinb.adapter;

import java.util.Arrays;
import java.util.Random;
import pyinb.bayes.Learner;
import pyinb.bayes.ProbabilityModel;
import pyinb.data.Table;
import weka.classifiers.Classifier;
import weka.classifiers.bayes.NaiveBayes;
import weka.core.Instances;
import weka.core.WeightedInstancesHandler;

/** Any Weka classifier, as a learner. */
final class WekaLearner implements Learner {
  private final Classifier template;

  WekaLearner(Classifier template) {
    this.template = template;
  }

  @Override
  public ProbabilityModel fit(Table training) {
    Instances header = Tables.header(Tables.withoutDates(training.schema()));
    Classifier classifier =
        hasTwoClasses(training) ? Parts.copy(template) : new weka.classifiers.rules.ZeroR();
    Instances data = Tables.instances(training, header);
    boolean resample =
        !(classifier instanceof WeightedInstancesHandler) && !data.allInstanceWeightsIdentical();
    return Parts.call(
        classifier,
        () -> {
          classifier.buildClassifier(resample ? data.resampleWithWeights(new Random(1)) : data);
          return new WekaModel(classifier, header);
        });
  }

  /** A neighbourhood may hold one class. Many classifiers fail on that; NaiveBayes is defined. */
  private boolean hasTwoClasses(Table training) {
    return template instanceof NaiveBayes
        || Arrays.stream(training.classWeights()).filter(weight -> weight > 0).count() > 1;
  }
}
