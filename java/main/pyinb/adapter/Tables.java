package pyinb.adapter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import pyinb.data.BadInput;
import pyinb.data.Column;
import pyinb.data.Parallel;
import pyinb.data.Schema;
import pyinb.data.Table;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;

/** Converts between Weka's Instances and our tables. */
public final class Tables {
  private Tables() {}

  public static Schema schema(Instances data) {
    List<Column> columns = new ArrayList<>();
    for (int position = 0; position < data.numAttributes(); position++) {
      if (position != data.classIndex()) {
        columns.add(column(data.attribute(position)));
      }
    }
    boolean labelled = data.classIndex() >= 0 && data.classAttribute().isNominal();
    // A search needs no labels, and may be given a numeric class or none.
    Column target = labelled ? column(data.classAttribute()) : Column.nominal("", List.of());
    return new Schema(columns, target, data.classIndex() < 0 ? columns.size() : data.classIndex());
  }

  private static Column column(Attribute attribute) {
    if (attribute.isNominal()) {
      return Column.nominal(attribute.name(), Arrays.asList(values(attribute)));
    } else if (attribute.isDate()) {
      return Column.date(attribute.name(), attribute.getDateFormat());
    } else if (attribute.isNumeric()) {
      return Column.numeric(attribute.name());
    }
    throw new BadInput(
        "attribute '%s' is not nominal, numeric or a date; remove or convert it", attribute.name());
  }

  /** The values of a nominal or string attribute. */
  public static String[] values(Attribute attribute) {
    return IntStream.range(0, attribute.numValues())
        .mapToObj(attribute::value)
        .toArray(String[]::new);
  }

  public static Table labelled(List<Instance> rows, Schema schema) {
    double[][] cells = cells(rows, schema);
    int[] labels = new int[rows.size()];
    for (int row = 0; row < labels.length; row++) {
      double label = cells[schema.targetPosition()][row];
      labels[row] = Double.isNaN(label) ? Table.NO_LABEL : (int) label;
    }
    return new Table(schema, columns(cells, schema), labels, cells[cells.length - 1]).checked();
  }

  public static Table unlabelled(List<Instance> rows, Schema schema) {
    return Table.unlabelled(schema, columns(cells(rows, schema), schema), rows.size()).checked();
  }

  private static double[][] cells(List<Instance> rows, Schema schema) {
    int attributes = schema.width() + 1;
    if (!rows.isEmpty() && rows.get(0).numAttributes() != attributes && schema.classes() > 0) {
      throw new BadInput(
          "the model has %d attributes, but the rows have %d",
          attributes, rows.get(0).numAttributes());
    }
    return cells(rows, attributes);
  }

  private static double[][] columns(double[][] cells, Schema schema) {
    double[][] columns = new double[schema.width()][];
    for (int column = 0; column < columns.length; column++) {
      double[] values = cells[schema.position(column)];
      columns[column] = schema.column(column).isDate() ? clockTimes(values) : values;
    }
    return columns;
  }

  /** All values as Weka holds them, as {@code [attribute][row]}, and then the weights. */
  public static double[][] cells(List<Instance> rows, int attributes) {
    double[][] cells = new double[attributes + 1][];
    Parallel.forEach(
        cells.length, rows.size(), attribute -> cells[attribute] = new double[rows.size()]);
    Parallel.forRanges(
        rows.size(),
        4096,
        (from, to) -> {
          for (int row = from; row < to; row++) {
            Instance instance = rows.get(row);
            cells[attributes][row] = instance.weight();
            for (int stored = 0; stored < instance.numValues(); stored++) {
              cells[instance.index(stored)][row] = instance.valueSparse(stored);
            }
          }
        });
    return cells;
  }

  /** Weka reads dates in the local time zone. Undoing that gives one model on every machine. */
  public static double[] clockTimes(double[] instants) {
    TimeZone zone = TimeZone.getDefault();
    return Arrays.stream(instants)
        .map(instant -> instant + zone.getOffset((long) instant))
        .toArray();
  }

  private static double instant(double clockTime) {
    TimeZone zone = TimeZone.getDefault();
    return clockTime - zone.getOffset((long) clockTime - zone.getRawOffset());
  }

  public static Instances header(Schema schema) {
    ArrayList<Attribute> attributes = new ArrayList<>();
    schema.columns().forEach(column -> attributes.add(attribute(column)));
    attributes.add(schema.targetPosition(), attribute(schema.target()));
    Instances header = new Instances("pyinb", attributes, 0);
    header.setClassIndex(schema.targetPosition());
    return header;
  }

  private static Attribute attribute(Column column) {
    if (column.isNominal()) {
      return new Attribute(column.name(), column.categories());
    }
    return column.isDate()
        ? new Attribute(column.name(), column.dateFormat())
        : new Attribute(column.name());
  }

  /** With dates as plain numbers, which far more of Weka's classifiers accept. */
  public static Instances instances(Table table) {
    Schema schema = table.schema();
    List<Column> columns =
        schema.columns().stream()
            .map(column -> column.isDate() ? Column.numeric(column.name()) : column)
            .collect(Collectors.toList());
    return instances(table, header(new Schema(columns, schema.target(), schema.targetPosition())));
  }

  public static Instances instances(Table table, Instances header) {
    Instances data = new Instances(header, table.size());
    for (int row = 0; row < table.size(); row++) {
      double[] values = new double[header.numAttributes()];
      for (int column = 0; column < table.width(); column++) {
        int position = table.schema().position(column);
        double value = table.column(column)[row];
        values[position] = header.attribute(position).isDate() ? instant(value) : value;
      }
      values[header.classIndex()] =
          table.labels()[row] == Table.NO_LABEL ? Double.NaN : table.labels()[row];
      data.add(new DenseInstance(table.weights()[row], values));
    }
    return data;
  }
}
