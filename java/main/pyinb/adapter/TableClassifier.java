package pyinb.adapter;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import pyinb.bayes.ProbabilityModel;
import pyinb.cost.Costs;
import pyinb.cost.Decisions;
import pyinb.cost.MostProbable;
import pyinb.data.BadInput;
import pyinb.data.Numbers;
import pyinb.data.Parallel;
import pyinb.data.Rows;
import pyinb.data.Schema;
import pyinb.data.State;
import pyinb.data.Table;
import weka.classifiers.CostMatrix;
import weka.core.Instance;
import weka.core.Instances;

/**
 * A Weka classifier that learns and decides on tables. Weka's Instances and Python's buffers both
 * become tables here, so every interface gets the same answer.
 */
public abstract class TableClassifier<M extends ProbabilityModel> extends CostClassifier {
  private static final long serialVersionUID = 1L;

  private transient Layout layout;
  private transient M model;

  /** How much the costs weighted each class in the model, if it does not threshold. */
  private transient double[] tilt;

  private transient String notes = "";

  /** The matrix that the layout was made from. */
  private transient CostMatrix layoutMatrix;

  /** Learns from the predictors of rows that all have a label and some weight. */
  protected abstract M learn(Table training, Costs costs);

  protected abstract M restore(State state, Schema predictors);

  /** The method's name, for the summary. */
  protected abstract String title();

  /** What the summary says after the costs. */
  protected abstract String describe(M fitted);

  /** Whether other costs need another fit. If not, a new matrix takes effect at once. */
  public abstract boolean learnsFromCosts();

  /** Whether each row is decided by its own costs. If not, the costs are already in the model. */
  public boolean thresholds() {
    return true;
  }

  protected Decisions decide(M fitted, Table rows, Costs costs) {
    double[][] probabilities = fitted.sharedProbabilities(rows);
    return thresholds()
        ? Decisions.cheapest(probabilities, costs)
        : new MostProbable(probabilities, tilt, costs);
  }

  /** Whether a decision can depend on the other rows that are decided with it. */
  public boolean poolsRows() {
    return false;
  }

  /** The rows whose decisions depend on the other rows that are decided with them. */
  protected int[] dependOnBatch(M fitted, Table rows, Costs costs) {
    return new int[0];
  }

  public final int[] dependOnBatch(Table rows, CostMatrix matrix) {
    return dependOnBatch(model(), predictors(rows), layout().withCosts(matrix).costs(rows));
  }

  /** What would be decided if the costs were other, without fitting again. */
  public final int[] decideUnder(Table rows, CostMatrix matrix) {
    Costs costs = layout().withCosts(matrix).costs(rows);
    Decisions decisions = decide(model(), predictors(rows), costs);
    return thresholds() || !learnsFromCosts()
        ? decisions.labels()
        : costs.cheapest(decisions.beliefs());
  }

  public final Decisions decide(Table rows) {
    return decide(model(), predictors(rows), layout().costs(rows));
  }

  public final void fit(Table training) {
    requireLabelsOfCostFile(training.schema());
    Layout fresh = Layout.of(training.schema(), getCostMatrix(), getCostsPredict());
    Table rows = fresh.learnable(training);
    Costs costs = fresh.learnableCosts(training);
    adopt(
        fresh,
        learn(rows, costs),
        learnsFromCosts() ? costs.missCosts(rows) : Rows.filled(rows.classes(), 1));
  }

  /** Takes a model that was fitted elsewhere, on all of the schema's columns. */
  protected final void adopt(Schema schema, M fitted) {
    adopt(Layout.of(schema, getCostMatrix(), true), fitted, Rows.filled(schema.classes(), 1));
  }

  private synchronized void adopt(Layout fresh, M fitted, double[] classTilt) {
    tilt = classTilt;
    layout = fresh;
    layoutMatrix = getCostMatrix();
    model = fitted;
  }

  /** The plain probabilities, untouched by the costs, as {@code [class][row]}. */
  public final double[][] probabilities(Table rows) {
    return model().sharedProbabilities(predictors(rows));
  }

  /** The plain probabilities of one row, untouched by the costs. */
  public final double[] probabilitiesForInstance(Instance instance) {
    return Rows.across(probabilities(Tables.unlabelled(List.of(instance), schema())), 0);
  }

  protected final Table predictors(Table rows) {
    return layout().predictors(rows.withoutLabels());
  }

  /** Hands the model more rows, prepared as in {@link #fit}. */
  protected final void learnMore(Table rows, BiConsumer<Table, Costs> learn) {
    learn.accept(layout().learnable(rows), layout().learnableCosts(rows));
  }

  public final Schema schema() {
    model();
    return layout.schema;
  }

  protected final Schema predictorSchema() {
    return layout().predictorSchema();
  }

  /** A number for each class, for a summary. */
  protected final String byLabel(double[] values) {
    return IntStream.range(0, values.length)
        .mapToObj(label -> schema().labels().get(label) + " " + Numbers.spell(values[label]))
        .collect(Collectors.joining(", "));
  }

  /** A classifier that shares this one's model, and decides by other costs. */
  public final TableClassifier<M> withCosts(CostMatrix matrix) throws ReflectiveOperationException {
    if (learnsFromCosts()) {
      throw new BadInput("this method learns from the costs, so other costs need another fit");
    }
    @SuppressWarnings("unchecked")
    TableClassifier<M> twin = getClass().getConstructor().newInstance();
    twin.restoreOptions(optionState());
    twin.setCostMatrix(matrix);
    twin.adopt(layout().withCosts(twin.getCostMatrix()), model(), tilt);
    return twin;
  }

  public final synchronized boolean isFitted() {
    return model != null;
  }

  protected final synchronized M model() {
    if (model == null) {
      throw new IllegalStateException("No model built yet.");
    }
    return model;
  }

  private synchronized Layout layout() {
    model();
    if (layoutMatrix != getCostMatrix() && !learnsFromCosts()) {
      adopt(layout.withCosts(getCostMatrix()), model, tilt);
    }
    return layout;
  }

  @Override
  public final void buildClassifier(Instances data) throws Exception {
    getCapabilities().testWithFail(data);
    fit(Tables.labelled(data, Tables.schema(data)));
  }

  @Override
  public final boolean implementsMoreEfficientBatchPrediction() {
    return true;
  }

  @Override
  public final double[][] distributionsForInstances(Instances batch) {
    return distributions(batch);
  }

  @Override
  public final double[] distributionForInstance(Instance instance) {
    return distributions(List.of(instance))[0];
  }

  private double[][] distributions(List<Instance> rows) {
    Decisions decisions = decide(Tables.unlabelled(rows, schema()));
    double[][] distributions = new double[rows.size()][];
    Parallel.forRanges(
        rows.size(),
        2048,
        (from, to) -> {
          for (int row = from; row < to; row++) {
            distributions[row] = decisions.distribution(row);
          }
        });
    return distributions;
  }

  /**
   * Text that is saved with the model for the program that made it, such as Python's label types.
   */
  public final String notes() {
    return notes;
  }

  public final void keepNotes(String text) {
    notes = text;
  }

  public final List<String> costsInWords() {
    return layout().costCells.inWords();
  }

  @Override
  public final String toString() {
    if (!isFitted()) {
      return title() + ": No model built yet.";
    }
    return title()
        + "\n\nCosts:\n  "
        + String.join("\n  ", costsInWords())
        + "\n"
        + howCostsApply()
        + "\n"
        + describe(model())
        + "\n";
  }

  /** A sentence on the threshold, or on what stands in for it. */
  protected String howCostsApply() {
    boolean fixed = layout().costCells.isFixed();
    if (!thresholds()) {
      return "The decision is the most probable class."
          + (!fixed && learnsFromCosts()
              ? " The model was fitted to the mean costs, not to each row's own."
              : "");
    }
    Costs costs = layout().costCells.fixedPart();
    if (!fixed || !costs.hasThreshold(0)) {
      return fixed
          ? "The decision has the least expected cost."
          : "Each row has its own threshold, from its own costs.";
    }
    return "Threshold: deciding "
        + schema().labels().get(costs.dearerToMiss(0))
        + " is cheaper from a probability of "
        + Numbers.spell(costs.threshold(0))
        + ".";
  }

  /** Java stores this in place of the classifier. */
  protected final Object writeReplace() {
    State state = new State().with("options", optionState()).with("notes", notes);
    if (isFitted()) {
      state.with("layout", layout.state()).with("model", model().state()).with("tilt", tilt);
    }
    return new SavedClassifier(getClass(), state);
  }

  final void restoreAll(State state) {
    restoreOptions(state.part("options"));
    notes = state.get("notes");
    if (state.has("model")) {
      Layout saved = Layout.restore(state.part("layout"));
      adopt(saved, restore(state.part("model"), saved.predictorSchema()), state.get("tilt"));
      layoutMatrix = null; // the matrix may have been changed after the fit
    }
  }
}
