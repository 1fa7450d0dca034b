package pyinb.bayes;

import java.util.Arrays;
import pyinb.data.Numbers;
import pyinb.data.Parallel;
import pyinb.data.Ranks;
import pyinb.data.Rows;
import pyinb.data.State;
import pyinb.data.Table;
import weka.estimators.DiscreteEstimator;
import weka.estimators.Estimator;
import weka.estimators.NormalEstimator;

/**
 * Weka's NaiveBayes, fed from columns. The estimators are Weka's own, but each sees a distinct
 * value once, with the weight of all its rows, and is asked for a density once.
 */
public final class NaiveBayesModel implements ProbabilityModel {

  /** Weka's precision for a column with fewer than two distinct values. */
  private static final double DEFAULT_PRECISION = 0.01;

  /** Weka rescales a row's products when all fall below this. */
  private static final double TINY = 1e-75;

  /** Weka overflows on thousands of narrow columns; rescaling here changes no other result. */
  private static final double HUGE = 1e200;

  private static final int ROWS_PER_TASK = 1024;

  private final Estimator prior;
  private final Estimator[][] estimators;
  private final Likelihoods[] likelihoods;

  /** Takes Weka's estimators, as {@code [column][class]}. */
  public NaiveBayesModel(Estimator prior, Estimator[][] estimators) {
    this(
        prior,
        estimators,
        Arrays.stream(estimators).map(Likelihoods::of).toArray(Likelihoods[]::new));
  }

  private NaiveBayesModel(Estimator prior, Estimator[][] estimators, Likelihoods[] likelihoods) {
    this.prior = prior;
    this.estimators = estimators;
    this.likelihoods = likelihoods;
  }

  public static NaiveBayesModel fit(Table training) {
    return training.derive(
        NaiveBayesModel.class,
        () -> {
          Estimator[][] estimators = new Estimator[training.width()][];
          Parallel.forEach(
              estimators.length,
              training.size(),
              column ->
                  estimators[column] =
                      training.schema().column(column).isNominal()
                          ? countCategories(training, column)
                          : fitNormals(training, column));
          return new NaiveBayesModel(laplace(training.classWeights()), estimators);
        });
  }

  private static Estimator laplace(double[] counts) {
    Estimator estimator = new DiscreteEstimator(counts.length, true);
    for (int category = 0; category < counts.length; category++) {
      estimator.addValue(category, counts[category]);
    }
    return estimator;
  }

  private static Estimator[] countCategories(Table training, int column) {
    double[][] counts =
        new double[training.classes()][training.schema().column(column).categories().size()];
    double[] values = training.column(column);
    int[] labels = training.labels();
    double[] weights = training.weights();
    for (int row = 0; row < values.length; row++) {
      if (!Double.isNaN(values[row])) {
        counts[labels[row]][(int) values[row]] += weights[row];
      }
    }
    Estimator[] estimators = new Estimator[counts.length];
    Arrays.setAll(estimators, label -> laplace(counts[label]));
    return estimators;
  }

  private static Estimator[] fitNormals(Table training, int column) {
    Ranks ranks = training.ranks(column);
    double[] values = ranks.values();
    double[][] tally = ranks.tally(training);
    double precision = meanGap(values);
    Estimator[] estimators = new Estimator[tally.length];
    for (int label = 0; label < tally.length; label++) {
      NormalEstimator normal = new NormalEstimator(precision);
      for (int place = 0; place < values.length; place++) {
        normal.addValue(values[place], tally[label][place]);
      }
      if (values.length == 1 && normal.getStdDev() > precision / 6) {
        // A large constant, such as a date, got its spread from rounding errors alone.
        normal = new NormalEstimator(precision);
        normal.addValue(values[0], 1);
      }
      estimators[label] = normal;
    }
    return estimators;
  }

  /** Summed gap by gap, as Weka does: the last bit decides which way a half rounds. */
  private static double meanGap(double[] sorted) {
    double sum = 0;
    for (int place = 1; place < sorted.length; place++) {
      sum += sorted[place] - sorted[place - 1];
    }
    return sorted.length > 1 ? Math.max(sum / (sorted.length - 1), TINY) : DEFAULT_PRECISION;
  }

  /** The model that some of the columns alone would have given. */
  public NaiveBayesModel onColumns(int[] columns) {
    return new NaiveBayesModel(
        prior,
        Arrays.stream(columns).mapToObj(column -> estimators[column]).toArray(Estimator[][]::new),
        Arrays.stream(columns).mapToObj(column -> likelihoods[column]).toArray(Likelihoods[]::new));
  }

  /** What a value multiplies a class's probability by. */
  public double factor(int column, int label, double value) {
    return likelihoods[column].of(label, value);
  }

  @Override
  public double[][] factors(Table rows, int column) {
    double[][] factors = new double[rows.classes()][];
    for (int label = 0; label < factors.length; label++) {
      factors[label] = Rows.filled(rows.size(), 1);
      likelihoods[column].multiply(label, rows.column(column), factors[label], 0, rows.size());
    }
    return factors;
  }

  public Estimator prior() {
    return prior;
  }

  public Estimator[][] estimators() {
    return estimators;
  }

  @Override
  public double[][] probabilities(Table rows) {
    double[][] products = new double[rows.classes()][];
    Arrays.setAll(products, label -> Rows.filled(rows.size(), prior.getProbability(label)));
    Parallel.forRanges(
        rows.size(),
        ROWS_PER_TASK,
        (from, to) -> {
          double[] largest = new double[to - from];
          for (int column = 0; column < likelihoods.length; column++) {
            for (int label = 0; label < products.length; label++) {
              likelihoods[column].multiply(label, rows.column(column), products[label], from, to);
            }
            keepInRange(products, from, largest);
          }
          for (int row = from; row < to; row++) {
            Rows.setAcross(products, row, Numbers.normalise(Rows.across(products, row)));
          }
        });
    return products;
  }

  /** The probabilities of one row, for Weka's classes that ask a row at a time. */
  public double[] probabilities(double[] row) {
    double[] products = new double[((DiscreteEstimator) prior).getNumSymbols()];
    Arrays.setAll(products, prior::getProbability);
    for (int column = 0; column < likelihoods.length; column++) {
      for (int label = 0; label < products.length; label++) {
        products[label] *= likelihoods[column].of(label, row[column]);
      }
      double factor = rescaling(Numbers.max(products));
      for (int label = 0; factor != 1 && label < products.length; label++) {
        products[label] *= factor;
      }
    }
    return Numbers.normalise(products);
  }

  /** Products, not logarithms: a class that underflows in Weka must underflow here. */
  private static void keepInRange(double[][] products, int from, double[] largest) {
    Arrays.fill(largest, 0);
    for (double[] product : products) {
      for (int i = 0; i < largest.length; i++) {
        largest[i] = Math.max(largest[i], product[from + i]);
      }
    }
    for (int i = 0; i < largest.length; i++) {
      double factor = rescaling(largest[i]);
      for (int label = 0; factor != 1 && label < products.length; label++) {
        products[label][from + i] *= factor;
      }
    }
  }

  private static double rescaling(double largest) {
    return largest < TINY ? 1e75 : largest > HUGE ? TINY : 1;
  }

  public static NaiveBayesModel restore(State state) {
    return new NaiveBayesModel(state.get("prior"), state.get("estimators"));
  }

  @Override
  public State state() {
    return new State().with("prior", prior).with("estimators", estimators);
  }
}
