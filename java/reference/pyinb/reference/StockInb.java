package pyinb.reference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weka.classifiers.bayes.NaiveBayes;
import weka.core.DenseInstance;
import weka.core.EuclideanDistance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;
import weka.core.neighboursearch.LinearNNSearch;

/**
 * Fang's Fig. 1, spelled out on Weka's stock classes and sharing no code with the plugin. Tests
 * hold INB to its decisions, and the benchmark to its time.
 */
public final class StockInb {
  private final Instances training;
  private final Instances scaledTraining;
  private final double[] means;
  private final double[] deviations;
  private final EuclideanDistance distance = new EuclideanDistance();
  private final int classOne;
  private final double threshold;

  /** The costs are Weka's: {@code [actual][decided]}. */
  public StockInb(Instances training, double[][] costs) {
    this.training = training;
    double[] regrets = {costs[0][1] - costs[0][0], costs[1][0] - costs[1][1]};
    classOne = regrets[0] > regrets[1] ? 0 : 1;
    threshold = regrets[1 - classOne] / (regrets[0] + regrets[1]);
    means = new double[training.numAttributes()];
    deviations = new double[means.length];
    for (int attribute = 0; attribute < means.length; attribute++) {
      if (training.attribute(attribute).isNumeric()) {
        double[] known =
            Arrays.stream(training.attributeToDoubleArray(attribute))
                .filter(value -> !Double.isNaN(value))
                .toArray();
        double mean = Utils.mean(known);
        means[attribute] = mean;
        deviations[attribute] =
            Arrays.stream(known).allMatch(value -> value == known[0])
                ? 0
                : Math.sqrt(
                    Arrays.stream(known).map(value -> Math.pow(value - mean, 2)).sum()
                        / (known.length - 1));
      }
    }
    scaledTraining = new Instances(training, training.size());
    for (int row = 0; row < training.size(); row++) {
      Instance scaled = scaled(training.get(row));
      scaled.setWeight(row); // a search returns copies, so this says which row it found
      scaledTraining.add(scaled);
    }
    distance.setDontNormalize(true);
    distance.setInstances(scaledTraining);
  }

  /** Finds the training rows near a scaled row. */
  private interface Finder {
    int[] near(Instance scaled) throws Exception;
  }

  /** Measures the distance to every row, and counts as tied what is within a relative 1e-9. */
  public int[] decide(Instances test, int k) throws Exception {
    return decide(
        test,
        query -> {
          double[] distances =
              scaledTraining.stream().mapToDouble(row -> distance.distance(query, row)).toArray();
          double last = Utils.kthSmallestValue(distances, Math.min(k, distances.length));
          return IntStream.range(0, distances.length)
              .filter(row -> distances[row] <= last * (1 + 1e-9))
              .toArray();
        });
  }

  /** As a user of Weka would write it, with LinearNNSearch and its exact ties. */
  public int[] decideWithLinearSearch(Instances test, int k) throws Exception {
    LinearNNSearch search = new LinearNNSearch();
    search.setDistanceFunction(distance);
    search.setInstances(scaledTraining);
    return decide(
        test,
        query ->
            search.kNearestNeighbours(query, k).stream()
                .mapToInt(row -> (int) row.weight())
                .toArray());
  }

  private int[] decide(Instances test, Finder finder) throws Exception {
    int[] decisions = new int[test.size()];
    List<Integer> all = IntStream.range(0, test.size()).boxed().collect(Collectors.toList());
    inb(test, all, training, finder, new HashMap<>(), decisions);
    return decisions;
  }

  private void inb(
      Instances test,
      List<Integer> unclassified,
      Instances data,
      Finder finder,
      Map<Integer, int[]> neighbours,
      int[] decisions)
      throws Exception {
    NaiveBayes bayes = new NaiveBayes();
    bayes.buildClassifier(data);
    double meanLabel =
        data.stream()
                .filter(row -> row.classValue() == classOne)
                .mapToDouble(Instance::weight)
                .sum()
            / data.sumOfWeights();
    List<Integer> undecided = new ArrayList<>();
    for (int row : unclassified) {
      double p = bayes.distributionForInstance(test.get(row))[classOne];
      if (isClassZero(p, meanLabel)) {
        decisions[row] = 1 - classOne;
      } else if (isClassOne(p, meanLabel)) {
        decisions[row] = classOne;
      } else {
        undecided.add(row);
        decisions[row] = p >= threshold ? classOne : 1 - classOne; // stands only if the row is hard
      }
    }
    boolean hard = data != training && undecided.size() == unclassified.size();
    if (undecided.isEmpty() || hard) {
      return;
    }
    Set<Integer> pool = new TreeSet<>();
    for (int row : undecided) {
      if (!neighbours.containsKey(row)) {
        neighbours.put(row, finder.near(scaled(test.get(row))));
      }
      Arrays.stream(neighbours.get(row)).forEach(pool::add);
    }
    Instances pooled = new Instances(training, pool.size());
    pool.forEach(row -> pooled.add(training.get(row)));
    inb(test, undecided, pooled, finder, neighbours, decisions);
  }

  private boolean isClassZero(double p, double meanLabel) {
    return meanLabel == threshold && p < threshold
        || meanLabel > threshold && p <= threshold
        || meanLabel < threshold && p <= meanLabel;
  }

  private boolean isClassOne(double p, double meanLabel) {
    return meanLabel == threshold && p >= threshold
        || meanLabel > threshold && p >= meanLabel
        || meanLabel < threshold && p >= threshold;
  }

  private Instance scaled(Instance row) {
    double[] values = row.toDoubleArray();
    for (int attribute = 0; attribute < values.length; attribute++) {
      if (training.attribute(attribute).isNumeric()) {
        boolean flat = Double.isNaN(values[attribute]) || deviations[attribute] == 0;
        values[attribute] =
            flat ? 0 : (values[attribute] - means[attribute]) / deviations[attribute];
      }
    }
    Instance scaled = new DenseInstance(1, values);
    scaled.setDataset(training);
    return scaled;
  }
}
