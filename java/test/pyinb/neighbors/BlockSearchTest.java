package pyinb.neighbors;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pyinb.Samples;
import pyinb.data.Column;
import pyinb.data.Rows;
import pyinb.data.Schema;
import pyinb.data.Table;
import weka.classifiers.Classifier;
import weka.classifiers.lazy.IBk;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;
import weka.core.neighboursearch.FastNNSearch;

class BlockSearchTest {
  private static List<Integer> byMeasuringAll(Space space, Table training, double[] query, int k) {
    double[] distances =
        IntStream.range(0, training.size())
            .mapToDouble(row -> space.squaredDistance(query, space.point(training, row)))
            .toArray();
    double last = Utils.kthSmallestValue(distances, Math.min(k, distances.length));
    return IntStream.range(0, distances.length)
        .filter(row -> distances[row] <= last * Neighbours.TIED)
        .boxed()
        .sorted(Comparator.comparingDouble(row -> distances[row]))
        .toList();
  }

  private static void compare(Table training, Table queries, int k) {
    for (Space space : List.of(Space.standardised(training), Space.rangeScaled(training))) {
      Neighbours[] found = new BlockSearch(training, space).nearest(queries, k);
      for (int query = 0; query < found.length; query++) {
        assertEquals(
            byMeasuringAll(space, training, space.point(queries, query), k),
            IntStream.range(0, found[query].size()).mapToObj(found[query]::row).toList());
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"3,5", "200,1", "3000,1", "3000,40", "1500,700"})
  void findsExactlyTheNearestRowsAndTheirTies(int rows, int k) {
    Instances queries = Samples.generated(100, 2, 2);
    queries.get(0).setValue(0, 1e30);
    queries.get(1).setValue(2, -1e100);
    compare(Samples.table(Samples.generated(rows, 2, 1)), Samples.table(queries), k);
  }

  @ParameterizedTest
  @ValueSource(strings = {"4", "1 4", "3", "4 5"})
  void copesWithRowsThatAreAllTies(String columns) {
    int[] kept = Arrays.stream(columns.split(" ")).mapToInt(Integer::parseInt).toArray();
    compare(
        Samples.table(Samples.generated(2000, 2, 1)).selectColumns(kept),
        Samples.table(Samples.generated(50, 2, 2)).selectColumns(kept),
        3);
  }

  @Test
  void tellsApartRowsThatFloatsCannot() {
    Random random = new Random(1);
    double[][] columns = new double[23][3000];
    for (double[] column : columns) {
      Arrays.setAll(column, row -> (row % 2 == 0 ? 1e4 : -1e4) + random.nextGaussian() * 1e-4);
    }
    List<Column> names =
        IntStream.range(0, columns.length).mapToObj(i -> Column.numeric("x" + i)).toList();
    Table table =
        Table.unlabelled(new Schema(names, Column.nominal("y", List.of())), columns, 3000);
    compare(table, table.select(Rows.all(30)), 5);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lazy.IBk -K 5 -I",
        "lazy.IBk -K 9 -X",
        "lazy.LWL -K 30 -W weka.classifiers.bayes.NaiveBayes"
      })
  void givesWekasLazyClassifiersTheirOwnAnswers(String lazy) throws Exception {
    Instances data = Samples.generated(700, 3, 1);
    data.forEach(
        row ->
            IntStream.of(0, 2)
                .forEach(column -> row.setValue(column, Math.rint(row.value(column)))));
    Classifier stock = Samples.fitted("weka.classifiers." + lazy, data);
    Classifier fast =
        Samples.fitted(
            "weka.classifiers." + lazy + " -A \"" + FastNNSearch.class.getName() + " -range\"",
            data);
    for (Instance row : new Instances(data, 0, 100)) {
      assertArrayEquals(
          stock.distributionForInstance(row), fast.distributionForInstance(row), 1e-9);
    }
  }

  @Test
  void seesRowsThatAreAddedLater() throws Exception {
    Instances data = Samples.generated(300, 3, 1);
    data.removeIf(Instance::hasMissingValue);
    IBk lazy =
        (IBk)
            Samples.fitted(
                "weka.classifiers.lazy.IBk -A " + FastNNSearch.class.getName(),
                new Instances(data, 0, 20));
    for (Instance row : data.subList(20, data.size())) {
      lazy.updateClassifier(row);
      assertEquals(row.classValue(), lazy.classifyInstance(row));
    }
  }
}
