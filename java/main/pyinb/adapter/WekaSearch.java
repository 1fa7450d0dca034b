package pyinb.adapter;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import pyinb.data.Column;
import pyinb.data.Parallel;
import pyinb.data.Schema;
import pyinb.data.Table;
import pyinb.neighbors.Neighbours;
import pyinb.neighbors.Search;
import pyinb.neighbors.Space;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.NormalizableDistance;
import weka.core.neighboursearch.NearestNeighbourSearch;

/**
 * Any of IBk's searches, in INB's space: numbers arrive standardised and are not scaled again, and
 * ties are ours, so that every exact search finds the same neighbours.
 */
final class WekaSearch implements Search {
  private final NearestNeighbourSearch search;
  private final Space space;
  private final Instances points;

  WekaSearch(NearestNeighbourSearch search, Table training) {
    this.search = search;
    space = Space.standardised(training);
    points = header(training.schema());
    for (int row = 0; row < training.size(); row++) {
      points.add(instance(training, row, 0));
    }
    if (search.getDistanceFunction() instanceof NormalizableDistance) {
      ((NormalizableDistance) search.getDistanceFunction()).setDontNormalize(true);
    }
    Parts.call(
        search,
        () -> {
          search.setInstances(points);
          return search;
        });
  }

  /** Trees refuse missing values, so these become categories: one in training, one in queries. */
  private Instances header(Schema schema) {
    List<Column> axes = new ArrayList<>(Collections.nCopies(schema.width(), null));
    for (int axis = 0; axis < space.axes(); axis++) {
      Column column = schema.column(space.column(axis));
      axes.set(
          space.column(axis),
          column.isNominal()
              ? Column.nominal(
                  column.name(),
                  IntStream.range(0, column.categories().size() + 2)
                      .mapToObj(String::valueOf)
                      .collect(Collectors.toList()))
              : Column.numeric(column.name()));
    }
    return Tables.header(new Schema(axes, schema.target(), schema.targetPosition()));
  }

  /** Searches return copies of rows, so the weight carries the row's number. */
  private Instance instance(Table rows, int row, int missingOffset) {
    double[] point = space.point(rows, row);
    double[] values = new double[points.numAttributes()];
    for (int axis = 0; axis < point.length; axis++) {
      int position = rows.schema().position(space.column(axis));
      values[position] =
          Double.isNaN(point[axis])
              ? points.attribute(position).numValues() - 1 - missingOffset
              : point[axis];
    }
    values[points.classIndex()] = Math.max(0, rows.labels()[row]);
    Instance instance = new DenseInstance(row + 1, values);
    instance.setDataset(points);
    return instance;
  }

  @Override
  public synchronized Neighbours[] nearest(Table queries, int k) {
    Neighbours[] found = new Neighbours[queries.size()];
    for (int row = 0; row < found.length; row++) {
      Parallel.stopIfInterrupted();
      Instance query = instance(queries.withoutLabels(), row, 1);
      found[row] = Parts.call(search, () -> nearest(query, Math.min(k, points.size())));
    }
    return found;
  }

  /** Weka's ties are exact, so ask for more until a row lies beyond ours. */
  private Neighbours nearest(Instance query, int k) throws Exception {
    for (int asked = Math.min(k + 1, points.size()); ; asked = Math.min(2 * asked, points.size())) {
      int[] rows =
          search.kNearestNeighbours(query, asked).stream()
              .mapToInt(row -> (int) row.weight() - 1)
              .toArray();
      Neighbours neighbours = Neighbours.among(rows, search.getDistances(), k);
      if (neighbours.size() < rows.length || asked == points.size()) {
        return neighbours;
      }
    }
  }
}
