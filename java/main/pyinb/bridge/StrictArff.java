package pyinb.bridge;

import java.io.IOException;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.util.ArrayList;
import java.util.Locale;
import java.util.Objects;
import java.util.TimeZone;
import pyinb.data.BadInput;
import pyinb.data.Parallel;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.converters.ArffLoader;

/**
 * Weka's ARFF reader, for a part of a file's rows. It refuses a row with too many values, which
 * Weka cuts short silently, and reads dates as clock times, in no time zone.
 */
public final class StrictArff extends ArffLoader.ArffReader {
  private final int firstLine;
  private int rowLine;

  private StrictArff(String text, Instances header, int firstLine) throws IOException {
    super(new StringReader(text + "\n"), header, 0, 0, true);
    this.firstLine = firstLine;
  }

  /** Reads the text up to and including the {@code @data} line. */
  public static Instances header(String text) {
    Instances header;
    try {
      header = new ArffLoader.ArffReader(new StringReader(text + "\n"), 0).getStructure();
    } catch (IOException | RuntimeException fault) {
      throw new BadInput("in the header: %s", fault.getMessage());
    }
    ArrayList<Attribute> attributes = new ArrayList<>();
    for (int i = 0; i < header.numAttributes(); i++) {
      Attribute attribute = header.attribute(i);
      attributes.add(attribute.isDate() ? new ClockTime(attribute) : attribute);
    }
    return new Instances(header.relationName(), attributes, 0);
  }

  /** Reads whole lines of data. The first has the given number in its file. */
  public static Instances rows(String text, Instances header, int firstLine) throws IOException {
    StrictArff reader = new StrictArff(text, header.stringFreeStructure(), firstLine);
    Instances data = reader.getData();
    for (Instance row = reader.readInstance(data); row != null; row = reader.readInstance(data)) {
      Parallel.stopIfInterrupted();
      data.add(row);
    }
    return data;
  }

  @Override
  protected void getFirstToken() throws IOException {
    super.getFirstToken();
    rowLine = firstLine + m_Tokenizer.lineno() - 1;
  }

  @Override
  protected double getInstanceWeight() throws IOException {
    if (m_Tokenizer.nextToken() == '{') {
      m_Tokenizer.pushBack();
      double weight = super.getInstanceWeight();
      if (!(weight >= 0)) {
        errorMessage("a weight must be a number that is not negative");
      }
      return weight;
    }
    int values = m_Data.numAttributes();
    for (; m_Tokenizer.ttype != StreamTokenizer.TT_EOL; m_Tokenizer.nextToken()) {
      values++;
    }
    if (values > m_Data.numAttributes()) {
      throw new BadInput(
          "line %d has %d values for %d attributes", rowLine, values, m_Data.numAttributes());
    }
    return Double.NaN;
  }

  @Override
  protected void errorMessage(String message) {
    if (m_Tokenizer.ttype == StreamTokenizer.TT_EOL) {
      throw new BadInput(
          "line %d has too few values for %d attributes", rowLine, m_Data.numAttributes());
    }
    throw new BadInput(
        "line %d: %s, at '%s'",
        rowLine,
        message,
        Objects.toString(m_Tokenizer.sval, String.valueOf((char) m_Tokenizer.ttype)));
  }

  /** In local time, an hour of each year does not exist and another comes twice. */
  private static final class ClockTime extends Attribute {
    private static final long serialVersionUID = 1L;

    private final SimpleDateFormat format;

    ClockTime(Attribute date) {
      super(date.name(), date.getDateFormat());
      format = new SimpleDateFormat(date.getDateFormat(), Locale.ENGLISH);
      format.setLenient(false);
      format.setTimeZone(TimeZone.getTimeZone("UTC"));
    }

    @Override
    public double parseDate(String text) throws ParseException {
      return format.parse(text).getTime();
    }
  }
}
