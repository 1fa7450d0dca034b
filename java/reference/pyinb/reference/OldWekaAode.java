package pyinb.reference;

import java.io.File;
import java.io.Reader;
import java.io.StringReader;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import weka.core.Instances;

/** Weka's own AODE, from Weka 3.6. Its old API lives in a class loader of its own. */
public final class OldWekaAode {
  private final Class<?> aode;
  private final Class<?> instances;
  private final Object training;
  private final List<Object> test = new ArrayList<>();

  public OldWekaAode(String jar, Instances training, Instances test) throws Exception {
    ClassLoader loader =
        new URLClassLoader(
            new URL[] {new File(jar).toURI().toURL()}, ClassLoader.getPlatformClassLoader());
    aode = loader.loadClass("weka.classifiers.bayes.AODE");
    instances = loader.loadClass("weka.core.Instances");
    this.training = old(training);
    Object oldTest = old(test);
    for (int row = 0; row < test.size(); row++) {
      this.test.add(instances.getMethod("instance", int.class).invoke(oldTest, row));
    }
  }

  private Object old(Instances data) throws Exception {
    Object copy =
        instances.getConstructor(Reader.class).newInstance(new StringReader(data.toString()));
    instances.getMethod("setClassIndex", int.class).invoke(copy, data.classIndex());
    return copy;
  }

  /** Trains, and returns each test row's distribution. */
  public double[][] run() throws Exception {
    Object model = aode.getConstructor().newInstance();
    aode.getMethod("buildClassifier", instances).invoke(model, training);
    Method predict = aode.getMethod("distributionForInstance", test.get(0).getClass());
    double[][] distributions = new double[test.size()][];
    for (int row = 0; row < distributions.length; row++) {
      distributions[row] = (double[]) predict.invoke(model, test.get(row));
    }
    return distributions;
  }
}
